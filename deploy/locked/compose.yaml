# The application and the MCP client join the network bridle-locked. See docs/locked.md.
name: bridle-locked

services:
  browser:
    build:
      context: ../..
      dockerfile: deploy/locked/Dockerfile
    image: bridle-locked
    environment:
      BROWSER_MCP_API_KEYS: ${BROWSER_MCP_API_KEYS:?Give SUBJECT=TOKEN pairs}
      BROWSER_MCP_ALLOWED_ORIGINS: ${BROWSER_MCP_ALLOWED_ORIGINS:?Give origins such as http://app:3000}
    user: pwuser
    init: true
    read_only: true
    tmpfs:
      - /tmp:size=512m,mode=1777
      - /home/pwuser:size=64m,mode=1777
    shm_size: 512m
    cap_drop: [ALL]
    cap_add: [SYS_CHROOT]
    security_opt:
      - no-new-privileges:true
      - seccomp=./seccomp.json
    pids_limit: 4096
    mem_limit: 4g
    networks: [locked]
    restart: unless-stopped

networks:
  locked:
    name: bridle-locked
    internal: true
