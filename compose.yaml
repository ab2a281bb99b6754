# Bridle's workspace toolset and a standalone Selenium Grid, with no token. See docs/deployment.md.
#
# To record, first run
#   mkdir -p data/recordings && chmod a+rwx data data/recordings
# since the two containers write there as different users, and then uncomment the lines below.
name: bridle

services:
  bridle:
    build: .
    image: bridle
    user: '65534:65534'
    ports: ['127.0.0.1:8000:8000']
    environment:
      BRIDLE_TOOLSET: workspace
      BRIDLE_AUTH_OPEN: 'true'
      BRIDLE_ALLOWED_HOSTS: bridle
      GRID_URL: http://selenium:4444
      GRID_CONSOLE_URL: http://localhost:4444
      # DATA_DIR: /data
      # RECORDING_ENABLED: 'true'
    # volumes: ['./data:/data']
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    depends_on:
      selenium:
        condition: service_healthy

  selenium:
    image: selenium/standalone-chromium:4.45.0-20260606
    shm_size: 2g
    # The Grid, and noVNC to watch its browser.
    ports: ['127.0.0.1:4444:4444', '127.0.0.1:7900:7900']
    environment:
      SE_NODE_SESSION_TIMEOUT: '300'
      SE_NODE_ENABLE_MANAGED_DOWNLOADS: 'true'
      SE_NODE_MAX_SESSIONS: '1'
      # SE_VIDEO_FILE_NAME: auto
      # SE_VIDEO_FILE_NAME_SUFFIX: 'true'
      # SE_VIDEO_EVENT_DRIVEN: 'false'
      # SE_VIDEO_RECORD_STANDALONE: 'true'
    # volumes: ['./data/recordings:/videos']
    healthcheck:
      test: [CMD, /opt/bin/check-grid.sh]
      interval: 5s
      retries: 30
