# One web process and two workers on PostgreSQL. docs/install.md says how to start it.
name: throughline

x-throughline: &throughline
  build: .
  restart: unless-stopped
  # A process takes up to 15 seconds to stop in order.
  stop_grace_period: 20s
  # Every other setting, such as THROUGHLINE_URL, is read from here.
  env_file: .env
  environment:
    DATABASE_URL: postgres://throughline@database/throughline
    # Apart from the URL, where some signs would have to be escaped.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    THROUGHLINE_SECRET: ${THROUGHLINE_SECRET:?Set it in .env}
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *throughline
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: [CMD, node, --eval, "fetch('http://127.0.0.1:3000/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      start_period: 30s

  worker:
    <<: *throughline
    command: worker
    deploy:
      replicas: 2

  database:
    image: postgres:17
    restart: unless-stopped
    # Each process opens up to 32 connections.
    command: postgres -c max_connections=200
    environment:
      POSTGRES_USER: throughline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens on its socket alone.
      test: pg_isready --host 127.0.0.1 --username throughline
      interval: 2s
      retries: 30

volumes:
  database:
