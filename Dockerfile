FROM python:3.13-slim

# For other scripts and emoji, in the picture and the book.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji libfribidi0 \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md /src/
COPY tools/compile.py /src/tools/
COPY bot /src/bot
COPY cogs /src/cogs
COPY rules /src/rules
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --uid 10001 tableside \
    && install -d -o tableside -m 700 /data

USER 10001
ENV TABLESIDE_DATABASE=/data/tableside.db
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["tableside", "status"]
ENTRYPOINT ["tableside"]
