# Dunkel and its PostgreSQL, for a proxy on the same computer. Settings go in .env: see docs/hosting.md.
name: dunkel

services:
  dunkel:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      database:
        condition: service_healthy
    ports:
      - 127.0.0.1:8000:8000
    environment:
      DATABASE_URL: postgres://dunkel@database/dunkel
      # Not in the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
      DUNKEL_AUTOMATIC_BACKUPS: "true"
      # The proxy's address is Docker's choice. Only this computer can reach the port.
      DUNKEL_TRUSTED_PROXIES: "*"
      DUNKEL_PUBLIC_URL:
      DUNKEL_WORKERS:
      DUNKEL_INVITATION_ONLY:
      DUNKEL_TIME_ZONE:
      DUNKEL_EMAIL_URL:
      DUNKEL_EMAIL_FROM:
      DUNKEL_SECRET_KEY:
    volumes:
      - data:/data
      - /tmp  # Uploads and exports pass through it.
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s

  database:
    # Built with ICU. Keep the major version in step with the Dockerfile's pg_dump.
    image: postgres:15-bookworm
    restart: unless-stopped
    # Otherwise a failed statement is logged with all its values.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: dunkel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8 --data-checksums
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP: while it is being created, the database answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dunkel]
      interval: 5s
      start_period: 1m

volumes:
  data:
  database:
