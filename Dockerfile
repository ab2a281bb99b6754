# Bridle with Chromium, Firefox and ffmpeg. See docs/deployment.md.
FROM maven:3-eclipse-temurin-25 AS build
WORKDIR /source
COPY pom.xml ./
COPY skills skills
COPY src/main src/main
RUN mvn --batch-mode --quiet -Dquick compile jar:jar shade:shade

FROM eclipse-temurin:25-jre AS java

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates chromium-headless-shell ffmpeg firefox-esr fonts-liberation tini \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner 65534 --group 65534 /data
COPY --from=java /opt/java/openjdk /opt/java/openjdk
COPY --from=build /source/target/bridle.jar /opt/bridle/bridle.jar
COPY --chmod=755 deploy/bridle /usr/local/bin/bridle

USER 65534:65534
WORKDIR /tmp
ENV LC_ALL=C.UTF-8 HOME=/tmp BRIDLE_IN_IMAGE=true
LABEL io.modelcontextprotocol.server.name=dev.bridle/bridle
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${BRIDLE_PORT:-${PORT:-8000}} && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '\"ok\"' <&3"]
ENTRYPOINT ["tini", "--", "bridle"]
