# The full image has the compiler that SQLite's driver needs if it cannot be downloaded.
FROM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp
WORKDIR /opt/throughline
RUN npm install /tmp/throughline-*.tgz

FROM node:24-bookworm-slim
COPY --from=build /opt/throughline /opt/throughline
RUN install -d -o node -g node -m 700 /data
ENV PATH=/opt/throughline/node_modules/.bin:$PATH HOST=0.0.0.0 THROUGHLINE_DATA=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["throughline"]
CMD ["start"]
