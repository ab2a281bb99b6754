# The locked toolset. Build it from the repository's root:
#   docker build -f deploy/locked/Dockerfile -t bridle-locked .
FROM maven:3-eclipse-temurin-25 AS build
WORKDIR /source
COPY pom.xml ./
COPY src/main src/main
RUN mvn --batch-mode --quiet -Dquick compile jar:jar shade:shade

FROM eclipse-temurin:25-jre AS java

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates chromium-headless-shell fonts-liberation \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home --shell /usr/sbin/nologin pwuser
COPY --from=java /opt/java/openjdk /opt/java/openjdk
COPY --from=build /source/target/bridle.jar /opt/bridle/bridle.jar

# Bridle turns Chromium's sandbox off only for root.
USER pwuser
WORKDIR /home/pwuser
ENV LC_ALL=C.UTF-8 BRIDLE_HOST=0.0.0.0 BRIDLE_DATA_DIR=/tmp/bridle
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${BRIDLE_PORT:-8000} && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '\"ok\"' <&3"]
ENTRYPOINT ["/opt/java/openjdk/bin/java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", "/opt/bridle/bridle.jar", "dev.bridle.cli.Main", "serve", "--toolset", "locked"]
