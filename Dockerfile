FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --package navd && cp target/release/navd /navd

FROM debian:bookworm-slim
# curl is for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin navd \
    && install --directory --owner navd --group navd /data
COPY --from=build /navd /usr/local/bin/navd
USER 10001
WORKDIR /data
VOLUME /data
ENV NAVD_LISTEN=0.0.0.0:7878 NAVD_DATABASE=/data/navd.db
EXPOSE 7878
HEALTHCHECK --interval=5s --timeout=3s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:7878/readyz"]
ENTRYPOINT ["navd"]
CMD ["serve"]
