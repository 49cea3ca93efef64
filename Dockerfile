FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres,redis,openai,mcp,apprise,bedrock,vertex,otel]" \
    && useradd --create-home reviewloop \
    && install -d -o reviewloop /data
USER reviewloop
ENV REVIEWLOOP_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["reviewloop"]
CMD ["serve", "--host", "0.0.0.0"]
