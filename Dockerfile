FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/dunkel && /opt/dunkel/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/dunkel/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
# A backup needs the pg_dump of the database's major version. Keep it in step with compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-15 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin dunkel \
    && install --directory --owner dunkel --mode 700 /data
COPY --from=build /opt/dunkel /opt/dunkel
ENV PATH=/opt/dunkel/bin:$PATH \
    DUNKEL_DATA_DIR=/data \
    DUNKEL_LISTEN_ADDRESS=0.0.0.0 \
    DUNKEL_LISTEN_PORT=8000
USER dunkel
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m --timeout=10s CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['DUNKEL_LISTEN_PORT'])); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["dunkel", "serve"]
