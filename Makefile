# Thin wrappers. SELECT narrows check and prove: `make check SELECT=bike-lock/modular`.

TARGET := $(or $(CARGO_TARGET_DIR),target)
# The judge alone: a check need not wait for the searches and the importers to be built.
JUDGE := $(TARGET)/debug/examples/judge
SNAPSHOTS := cargo test --locked --quiet --profile dev --package golf-judge --test snapshots

# Readable code that Cargo does not see. Golfed answers are data, and are never listed here.
READABLE := $(wildcard solutions/*/reference*.rs cases/*/*.rs harness/templates/*/*.rs) \
    harness/judge/runtime/lib.rs harness/judge/embedded/driver.rs

# $(call need,PROBE,ADVICE) stops with the advice unless the probe succeeds.
need = @$(1) >/dev/null 2>&1 || { echo "$(2)" >&2; exit 2; }

.PHONY: help check test prove bless bless-messages lint bench test-browser test-install golf judge tools

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | awk -F'\t' '{ printf "  make %-15s %s\n", $$1, $$2 }'
	@echo "Needs rustup (https://rustup.rs) and a C linker; each target names whatever else it lacks."

check: judge ## Judge and rank every answer, then compare with the recorded scores
	@"$(JUDGE)" check $(SELECT)
	@$(if $(SELECT),,INSTA_UPDATE=no $(SNAPSHOTS))

test: tools ## Run every test, the check above included
	$(call need,command -v git,git is missing: install it with your package manager)
	INSTA_UPDATE=no cargo test --locked --workspace

prove: judge ## Run every answer on every legal input; BUDGET=30s limits each
	@"$(JUDGE)" prove $(if $(BUDGET),--budget $(BUDGET)) $(SELECT)

bless: judge ## Record the scores and diffs, and refresh the README's leaderboard
	@"$(JUDGE)" check
	@INSTA_UPDATE=force $(SNAPSHOTS)

bless-messages: tools ## Record the messages that the tests hold; read the diff afterwards
	INSTA_UPDATE=always cargo test --locked --workspace

lint: tools ## rustfmt and clippy on all readable code
	$(call need,cargo fmt --version,rustfmt is missing: run 'rustup component add rustfmt')
	$(call need,cargo clippy --version,clippy is missing: run 'rustup component add clippy')
	cargo fmt --check
	rustfmt --check --config-path rustfmt.toml $(READABLE)
	cargo clippy --locked --workspace --all-targets -- -D warnings
	@mkdir -p "$(TARGET)/lint"
	@for file in $(READABLE); do \
	    case $$file in */reference.rs) kind=bin ;; *) kind=lib ;; esac; \
	    for mode in --crate-type=$$kind --test; do \
	        clippy-driver --edition 2024 $$mode --emit=metadata --out-dir "$(TARGET)/lint" \
	            -D warnings -D clippy::undocumented_unsafe_blocks $$file || exit 1; \
	    done; \
	done

bench: tools ## Measure the speed and memory targets; ONLY=proof picks some
	cargo bench --locked --quiet --bench targets -- $(ONLY)

test-browser: tools ## Load the HTML report in Chromium and save screenshots
	cargo test --locked --test cli browser:: -- --ignored

test-install: tools ## Install from a git URL and from the package, and use the result
	cargo test --locked --test cli install:: -- --ignored

golf: tools ## Build target/release/golf, with every command
	cargo build --release --locked --bin golf

judge: tools
	@cargo build --locked --package golf-judge --example judge --test snapshots \
	    $(if $(wildcard $(JUDGE)),--quiet)

tools:
	$(call need,command -v cargo,cargo is missing: install Rust from https://rustup.rs)
	$(call need,command -v cc,a C linker is missing: install build-essential or gcc; on a Mac run 'xcode-select --install')
