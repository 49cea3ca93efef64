# Put POSTGRES_PASSWORD, ANTHROPIC_API_KEY and any other settings in a .env file beside this one.
x-reviewloop: &reviewloop
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?}@postgres/postgres
    CELERY_BROKER_URL: redis://redis
  volumes: [data:/data]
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
    stop_grace_period: 2m  # to finish the model calls in flight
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
