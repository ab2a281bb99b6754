# Bridle with browsers of its own. See docs/deployment.md.
name: bridle-alone

services:
  bridle:
    build: ..
    image: bridle
    user: '65534:65534'
    ports: ['127.0.0.1:8000:8000']
    environment:
      BRIDLE_AUTH_TOKEN: ${BRIDLE_AUTH_TOKEN:?Give a long random string}
      BRIDLE_TOOLSET: ${BRIDLE_TOOLSET:-bridle}
      BRIDLE_ALLOWED_HOSTS: bridle
      RECORDING_ENABLED: 'true'
    volumes: ['data:/data']
    read_only: true
    tmpfs: ['/tmp:size=2g,mode=1777,exec']
    shm_size: 1g
    # Chromium's sandbox needs user namespaces, which Docker's own seccomp profile refuses.
    cap_drop: [ALL]
    cap_add: [SYS_CHROOT]
    security_opt: ['no-new-privileges:true', 'seccomp=./locked/seccomp.json']
    restart: unless-stopped

volumes:
  data:
