# One navd on a volume, at http://localhost:7878:
#   docker compose up
#
# Three nodes on PostgreSQL behind HAProxy, at http://localhost:8080. It needs two secrets, which have no default:
#   export NAVD_API_KEY=$(openssl rand -hex 24) POSTGRES_PASSWORD=$(openssl rand -hex 24)
#   docker compose --profile cluster up proxy
name: navd

x-navd: &navd
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 15s

x-access: &access
  NAVD_API_KEY: ${NAVD_API_KEY:-}
  NAVD_READ_KEY: ${NAVD_READ_KEY:-}
  NAVD_CORS_ORIGIN: ${NAVD_CORS_ORIGIN:-}

x-node: &node
  <<: *navd
  profiles: [cluster]
  depends_on:
    postgres:
      condition: service_healthy

x-node-settings: &node-settings
  <<: *access
  NAVD_DATABASE: postgres://navd@postgres/navd
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  NAVD_LOG_FORMAT: json

services:
  navd:
    <<: *navd
    # Only this machine can reach the port, so a key is optional. Set one before you publish it further.
    ports: ["127.0.0.1:7878:7878"]
    environment:
      <<: *access
      NAVD_ALLOW_KEYLESS: "true"
      NAVD_ALLOW_HOST: navd
    volumes: ["navd:/data"]

  postgres:
    image: postgres:17
    profiles: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: navd
      # The image refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=navd]
      interval: 2s
      retries: 30

  node-1:
    <<: *node
    environment:
      <<: *node-settings
      NAVD_ADVERTISE: http://node-1:7878

  node-2:
    <<: *node
    environment:
      <<: *node-settings
      NAVD_ADVERTISE: http://node-2:7878

  node-3:
    <<: *node
    environment:
      <<: *node-settings
      NAVD_ADVERTISE: http://node-3:7878

  proxy:
    image: haproxy:3.2-alpine
    profiles: [cluster]
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    environment:
      PROXY_BIND: ":8080"
      NODE_1: node-1:7878
      NODE_2: node-2:7878
      NODE_3: node-3:7878
    volumes: ["./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 5s
    depends_on:
      node-1: { condition: service_healthy }
      node-2: { condition: service_healthy }
      node-3: { condition: service_healthy }

volumes:
  navd:
  postgres:
