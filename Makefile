export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/node_modules/.bin:$(PATH)

WASM := --target wasm32-unknown-unknown --no-default-features

# Cargo is not given make's job server, and would warn of it.
unexport MAKEFLAGS MFLAGS

.PHONY: run site dist test test-page test-rust lint lint-page lint-rust bench setup browser

run: site
	npx vite preview

site: target/wasm/built
	npx vite build

dist: site
	scripts/package

# Cargo cannot tell that the modules are fresh, since each overwrites the one before.
WASM_SOURCES := $(shell find src patterns/catalogue.tsv patterns/corewar .cargo -type f -not -path 'src/cli/*' -not -path 'src/bin/*')
target/wasm/built: $(WASM_SOURCES) Cargo.toml Cargo.lock scripts/wasm | setup
	scripts/wasm
	touch $@

# Much of a browser test is waiting, so Rust's run beside them. CI repeats some in other settings: see .ci/checks.mk.
test: browser
	$(MAKE) --jobs=2 test-page test-rust

test-page: browser dist
	npx playwright test --project=chromium

test-rust: setup
	cargo test --features page

lint: lint-page lint-rust

# The type checker needs the modules' generated types. Its second run checks those files themselves: the first skips
# them, and would take an undeclared type in one as `any`.
lint-page: dist
	npx biome ci
	npx tsc
	npx tsc --ignoreConfig --noEmit --strict --target esnext target/wasm/*/zeroplayer.d.ts

lint-rust: setup
	cargo fmt --check
	cargo clippy --all-targets --features page -- -D warnings
	cargo clippy -- -D warnings
	cargo clippy --no-default-features -- -D warnings
	cargo clippy --lib --tests $(WASM) --features js -- -D warnings
	for module in npm life-page corewar-page; do cargo clippy $(WASM) --features $$module -- -D warnings || exit; done

# CHAMPIONS="a.s,b.s c.cor" times those battles in place of our own.
bench: browser dist
	cargo build --release
	npx tsx benches/life.ts
	npx tsx benches/limit.ts
	npx tsx benches/features.ts
	npx tsx benches/page.ts
	npx tsx benches/collection.ts
	npx tsx benches/gif.ts
	npx tsx benches/search.ts
	npx tsx benches/corewar.ts $(CHAMPIONS)
	npx tsx benches/arena.ts

setup:
	@scripts/setup

browser: setup
	@scripts/setup --browser
