export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/node_modules/.bin:$(PATH)

WASM := --target wasm32-unknown-unknown

.PHONY: run dist test lint bench setup browser

run: dist
	npx vite preview

dist: setup
	scripts/wasm
	npx vite build

test: browser dist
	cargo test
	cargo test --lib $(WASM) life::engine
	npx playwright test

# The type checker needs the package's generated types.
lint: setup
	cargo fmt --check
	cargo clippy --all-targets -- -D warnings
	cargo clippy --lib --tests $(WASM) -- -D warnings
	scripts/wasm
	npx biome ci
	npx tsc

# CHAMPIONS="a.s,b.s c.cor" times those battles in place of our own.
bench: browser dist
	cargo build --release
	npx tsx benches/life.ts
	npx tsx benches/page.ts
	npx tsx benches/gif.ts
	npx tsx benches/corewar.ts $(CHAMPIONS)
	npx tsx benches/arena.ts

setup:
	@scripts/setup

browser:
	@scripts/setup --browser
