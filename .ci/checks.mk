# What CI checks beyond `make test` and `make lint`.
.PHONY: checks check-rust check-page check-shared test-wasm test-browsers

# The reference's recorded results and the real pattern files are other people's, and are kept beside the clone.
SHARED := $(wildcard ../shared/check)

checks: check-rust test-wasm $(if $(SHARED),check-shared) check-page test-browsers

# Two jobs run at a time: the browsers' in one line, and Cargo's, which would only wait for its lock, in the other.
lint-page check-page: | test-browsers
test-wasm: | check-rust
check-shared: | test-wasm

# The ignored tests need another program, which .ci/run installs, or the shared data.
# The slowest property test gets more cases.
check-rust: | lint-rust
	cargo test --features page --tests -- --ignored $(if $(SHARED),,--skip recorded_soups)
	PROPTEST_CASES=160 cargo test --features page --test life_search census_that_identify
	scripts/check-packages crate git
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings

# The library's own tests again, on the vectors and the generated code of wasm.
test-wasm: setup
	cargo test --lib $(WASM) --features js

# The main story again in Firefox and WebKit. Then a slow server, workers and files, which bring out races.
test-browsers: browser dist
	npx playwright test --project=others --workers=1
	LAG_MS=120 MODEL_SEEDS=2 npx playwright test keeping ordering

check-page: dist
	scripts/check-packages npm site

# Link-time optimisation would take minutes for each program.
check-shared: setup
	CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_CODEGEN_UNITS=4 cargo build --release
	../shared/check/corewar target/release
	../shared/check/01edu target/release
	../shared/check/life target/release
	../shared/check/life target/release ../shared/life/reported.tsv
	@# The two rows left out need isotropic hexagonal and weighted rules, which are refused by name.
	grep -v -e name-hexlife.rle -e weighted.mcl ../shared/life/misread.tsv > target/misread.tsv
	../shared/check/life target/release target/misread.tsv
	../shared/check/golly target/release
	../shared/check/golly target/release ../shared/life/scripts.tsv
