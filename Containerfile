# The build runs on the builder's own architecture and the last stage only copies, so amd64,
# arm64, ppc64le and s390x images need no emulation.
FROM --platform=$BUILDPLATFORM registry.access.redhat.com/ubi9/nodejs-22:1781730387 AS build
WORKDIR /opt/app-root/src
COPY --chown=1001:0 package.json package-lock.json .npmrc ./
# Without scripts, npm neither downloads Cypress nor builds the command-line tool.
RUN npm ci --ignore-scripts
COPY --chown=1001:0 . .
# OpenShift runs the server as an arbitrary user.
RUN npm run build -- plugin && chmod -R a+rX dist/plugin

FROM registry.access.redhat.com/ubi9/nginx-124:1782349425
LABEL org.opencontainers.image.title="update-status-plugin" \
      org.opencontainers.image.description="The Update Status tab for the OpenShift console" \
      org.opencontainers.image.licenses="Apache-2.0"
COPY --from=build /opt/app-root/src/dist/plugin /usr/share/nginx/html
USER 1001
EXPOSE 9443
# The chart mounts the configuration and the certificate.
CMD ["nginx", "-e", "stderr", "-c", "/etc/plugin/nginx.conf"]
