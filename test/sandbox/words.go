package sandbox

import "strings"

// The generator's vocabulary.
var (
	subjects = strings.Fields(`Go Rust Python TypeScript Java Kotlin Swift Ruby Elixir Scala React Vue Svelte Angular
		Django Rails Spring Flutter Postgres MySQL SQLite Redis Kafka MongoDB Spark Airflow Pandas PyTorch Docker
		Kubernetes Terraform Ansible Nginx GraphQL gRPC OpenAPI Prometheus Grafana Figma Excel LaTeX Unity Linux Android`)
	tasks = strings.Fields(`review testing debugging migration profiling deployment refactoring documentation setup
		upgrade monitoring hardening modelling packaging triage linting benchmarking design release localisation
		accessibility caching logging backup reporting onboarding`)
	verbs = strings.Fields(`check measure compare rename split merge trace document validate simplify generate inspect
		rebuild summarise schedule convert estimate publish archive sort filter sample annotate restore isolate
		reproduce rank group translate plot index compress`)
	adjectives = strings.Fields(`slow flaky nested shared public internal stale legacy nightly typed optional remote
		local cached streaming concurrent unused missing large incremental regional mobile static dynamic failing
		seasonal duplicate pending versioned partitioned weekly experimental`)
	nouns = strings.Fields(`queries schemas fixtures endpoints indexes components dashboards pipelines modules imports
		layouts forms queues workers alerts metrics traces snapshots manifests charts tables invoices reports datasets
		notebooks branches commits releases packages templates routes sessions timeouts retries buffers threads
		locales themes fonts images contracts events topics shards replicas budgets forecasts surveys slides diagrams`)
	openers = strings.Fields(`Always First Then Next Finally Carefully Briefly Sometimes`)
	joins   = strings.Fields(`before after against with without beside for from`)
)
