# Two replicas behind nginx, with a Grid's hub and nodes, Redis and S3. See docs/deployment.md.
name: bridle-replicas

services:
  front:
    image: nginx:stable-alpine
    ports: ['127.0.0.1:8000:8000']
    volumes: ['./nginx.conf:/etc/nginx/nginx.conf:ro']
    # nginx looks up the replicas' addresses once, when it starts.
    depends_on:
      bridle:
        condition: service_healthy
        restart: true
    restart: unless-stopped

  bridle:
    build: ..
    image: bridle
    user: '65534:65534'
    deploy:
      replicas: 2
    environment:
      BRIDLE_AUTH_TOKEN: ${BRIDLE_AUTH_TOKEN:?Give a long random string}
      BRIDLE_ENCRYPTION_KEY: ${BRIDLE_ENCRYPTION_KEY:?Give 32 or more random characters}
      BRIDLE_TOOLSET: ${BRIDLE_TOOLSET:-bridle}
      BRIDLE_PUBLIC_BASE_URL: ${BRIDLE_PUBLIC_BASE_URL:-http://localhost:8000}
      BRIDLE_GRID_URL: http://hub:4444
      BRIDLE_GRID_WAIT: 30s
      BRIDLE_REDIS_URL: redis://redis:6379
      BRIDLE_S3_ENDPOINT: http://s3:8333
      BRIDLE_S3_BUCKET: bridle
      BRIDLE_S3_ACCESS_KEY: bridle
      BRIDLE_S3_SECRET_KEY: ${BRIDLE_S3_SECRET_KEY:?Give a long random string}
    # Flows are kept here.
    volumes: ['data:/data']
    networks: [default, grid, stores]
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    depends_on:
      hub:
        condition: service_started
      redis:
        condition: service_healthy
      s3:
        condition: service_healthy
    restart: unless-stopped

  hub:
    image: selenium/hub:4.45.0-20260606
    networks: [grid]
    restart: unless-stopped

  chromium:
    image: selenium/node-chromium:4.45.0-20260606
    deploy:
      replicas: 2
    shm_size: 2g
    environment:
      SE_EVENT_BUS_HOST: hub
      SE_NODE_SESSION_TIMEOUT: '300'
      SE_NODE_ENABLE_MANAGED_DOWNLOADS: 'true'
    networks: [grid]
    depends_on: [hub]
    restart: unless-stopped

  firefox:
    image: selenium/node-firefox:4.45.0-20260606
    shm_size: 2g
    environment:
      SE_EVENT_BUS_HOST: hub
      SE_NODE_SESSION_TIMEOUT: '300'
      SE_NODE_ENABLE_MANAGED_DOWNLOADS: 'true'
    networks: [grid]
    depends_on: [hub]
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    command: [redis-server, --appendonly, 'yes', --appendfsync, always]
    volumes: ['redis:/data']
    networks: [stores]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

  s3:
    image: chrislusf/seaweedfs:4.18
    # Only its S3 gateway listens for other containers.
    command: >-
      server -dir=/data -ip=127.0.0.1 -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
      -master.peers=none -master.volumePreallocate=false -volume.max=32
    environment:
      AWS_ACCESS_KEY_ID: bridle
      AWS_SECRET_ACCESS_KEY: ${BRIDLE_S3_SECRET_KEY:?Give a long random string}
    volumes: ['s3:/data']
    networks: [stores]
    # Healthy once it has the bucket, which this makes if need be.
    healthcheck:
      test:
        - CMD-SHELL
        - echo s3.bucket.list | weed shell | grep -qw bridle || { echo s3.bucket.create -name bridle | weed shell; false; }
      interval: 10s
      retries: 12
    restart: unless-stopped

# No browser can reach the stores.
networks:
  grid:
  stores:
    internal: true

volumes:
  data:
  redis:
  s3:
