FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml requirements.lock README.md ./
COPY admission admission
COPY manifests manifests
RUN python -m venv /opt/flexkeeper \
 && /opt/flexkeeper/bin/pip install --no-cache-dir --constraint requirements.lock '.[gcp]'

FROM python:3.13-slim
COPY --from=build /opt/flexkeeper /opt/flexkeeper
USER 65532:65532
# The user has no passwd entry, and the Kubernetes client fails on import if it cannot name a home.
ENV HOME=/nonexistent
ENTRYPOINT ["/opt/flexkeeper/bin/flexkeeper"]
CMD ["run"]
