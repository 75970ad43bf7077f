"""What /metrics tells Prometheus. No label comes from a request's text."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30)


class Metrics:
    def __init__(self) -> None:
        self.registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.requests = Counter("todolite_requests", "Requests answered", ["route", "status"], registry=own)
        self.seconds = Histogram(
            "todolite_request_seconds", "Time to answer", ["route"], buckets=SECONDS, registry=own
        )
        self.queued = Gauge("todolite_queued_requests", "Requests that are waiting or running", registry=own)
        self.batches = Histogram(
            "todolite_batch_size", "To-dos encoded at once", buckets=[2**at for at in range(10)], registry=own
        )
        self.hits = Counter("todolite_cache_hits", "To-dos that needed no encoding", registry=own)
        self.cached = Gauge("todolite_cached_vectors", "Vectors in the cache", registry=own)
