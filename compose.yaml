# Put POSTGRES_PASSWORD, ANTHROPIC_API_KEY and any other settings in a .env file beside this one.
# A configuration file goes into ./config. Name it in .env, as REVIEWLOOP_CONFIG=/config/reviewloop.toml.
x-reviewloop: &reviewloop
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://postgres@postgres/postgres
    PGPASSWORD: ${POSTGRES_PASSWORD:?}  # apart from the URL, so that it may hold any character
    CELERY_BROKER_URL: redis://redis
    REVIEWLOOP_GRACE_SECONDS: 600  # to finish the model calls in flight. It stops as soon as they have
  stop_grace_period: 11m
  volumes: [data:/data, ./config:/config:ro]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *reviewloop
    command: [web, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *reviewloop
    command: [worker]
    deploy: {replicas: 2}
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1], interval: 2s, retries: 30}
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
