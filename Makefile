CARGO ?= cargo
SEED ?= 1
STEPS ?= 400
ONLY ?= release,pages,cold,random,hard,family,quick,mtm,5x5,sizes
# Boards from outside the repository, for `bench`.
DATA ?= $(wildcard ../shared)
PLATFORMS ?= x86_64-pc-windows-msvc aarch64-apple-darwin $(ARM)
ARM = aarch64-unknown-linux-gnu
# Passed through the environment, so that a command with quotes survives.
export BASELINE
# The beam search that quick solutions are set beside, if DATA has its source.
YARDSTICK_SOURCE = $(and $(findstring quick,$(ONLY)),$(DATA),$(wildcard $(DATA)/baseline/beam.cpp))

# Cargo's configuration can move its output, so cargo is asked for the directory and runs the programs.
TARGET = $(shell $(CARGO) metadata --format-version 1 --no-deps | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
RUN = $(CARGO) run --release --locked --quiet
# Optimising zstd's C takes longer than most checks do.
QUICK_ZSTD = --config profile.dev.package.zstd-sys.opt-level=0
# $(call option,name,value) is nothing when the value is.
option = $(if $2,--$1 "$2")

.PHONY: build tables basic-tables demo test test-long verify lint bench hunt tariff catalogues networks install clean help
.PHONY: python wheel python-tools lint-python test-install test-clusters test-agreement bench-python
.PHONY: web serve web-tools lint-web test-web test-bundlers bench-web measure-pictures
.PHONY: test-checked test-neon cross target-directory

build: ## Build xxgame and gen-tables
	$(CARGO) build --release --locked

tables: build ## Build the strongest 4x4 tables that fit; SET=mtm, or a size such as 5x5, for the others
	$(RUN) --bin gen-tables -- $(call option,set,$(SET))

basic-tables: build
	$(RUN) --bin gen-tables -- --set basic

demo: basic-tables ## Build the programs and the basic tables, and solve an 80-move board
	$(RUN) --bin xxgame -- -solve --stats --notation letters positions/antipode.pos

test: basic-tables ## Run the tests; after `make tables`, those of the tariffs too
	$(CARGO) test --release --locked

test-long: tables ## Run the slow checks that CI leaves out: every size and goal, the largest censuses
	$(CARGO) test --release --locked -- --ignored --test-threads 1

# Only this crate is compiled again: its dependencies are those of the release build.
CHECKS = $(foreach check,debug-assertions overflow-checks,--config profile.release.package.xxgame.$(check)=true)
test-checked: basic-tables ## Run the library's quicker tests with debug assertions and overflow checks
	$(CARGO) test --release --locked --no-default-features $(CHECKS) --lib --test fifteen --test 'input*'

test-neon: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER ?= aarch64-linux-gnu-gcc
test-neon: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER ?= qemu-aarch64 -L /usr/aarch64-linux-gnu
test-neon: ## Test the NEON kernel under qemu-user, after `make tables`
	$(CARGO) test --locked --no-default-features --target $(ARM) $(QUICK_ZSTD) --lib --test fifteen -- \
		neon lanes:: search:: every_kernel the_proof_passes

verify: build ## Prove the 4x4 tables correct, or those of SET
	$(RUN) --bin gen-tables -- --verify $(call option,set,$(SET))

# With --release, clippy shares the build scripts and macros that `build` compiles.
lint: ## Check formatting, and run clippy with and without the programs
	$(CARGO) fmt --all --check
	$(CARGO) clippy --release --locked --all-targets --all-features -- -D warnings
	$(CARGO) clippy --release --locked --no-default-features -- -D warnings

# A check links nothing, so it leaves out zstd's build script, which wants each platform's C compiler.
platforms = $(foreach platform,$1,--target $(platform) --config 'target.$(platform).zstd.rustc-link-lib=[]')
cross: ## Type-check and lint for Windows, macOS and aarch64 Linux, and the library for WebAssembly
	$(CARGO) clippy --locked $(call platforms,$(PLATFORMS)) -- -D warnings
	$(CARGO) clippy --locked --no-default-features --target wasm32-unknown-unknown -- -D warnings

target-directory:
	@echo "$(TARGET)"

# RELEASE names the directory of another build's programs. TABLES and RELEASE_TABLES name tables that
# are already built; what is not named is built once, under cargo's target directory.
bench: build ## Time xxgame; ONLY=build,release,pages,cold,random,hard,family,quick,mtm,5x5,sizes,hour ROUNDS=n DATA=dir RELEASE=dir BASELINE='solver {}'
	$(if $(YARDSTICK_SOURCE),$(CXX) -std=c++17 -O3 -march=native -o "$(TARGET)/beam" $(YARDSTICK_SOURCE))
	$(RUN) --example bench -- --only $(ONLY) --scratch "$(TARGET)/bench" \
		$(if $(YARDSTICK_SOURCE),--yardstick "'$(TARGET)/beam' 5000") \
		$(call option,rounds,$(ROUNDS)) $(call option,data,$(DATA)) $(if $(BASELINE),--baseline "$$BASELINE") \
		$(call option,tables,$(TABLES)) $(call option,release,$(RELEASE)) \
		$(call option,release-tables,$(RELEASE_TABLES)) \
		--slowest positions/slowest.txt $(call option,slowest,$(RELEASE_SLOWEST))

hunt: tables ## Hill-climb for the slowest boards; SEED=n, STEPS=n, SET=name
	$(RUN) --example hunt -- --seed $(SEED) --steps $(STEPS) $(call option,set,$(SET))

tariff: ## Tune and print a tariff; TARIFF=general or mirror, ROUNDS=n, SEED=n
	@$(RUN) --features tuning --example tune -- $(call option,tariff,$(TARIFF)) \
		$(call option,rounds,$(ROUNDS)) --seed $(SEED)

SIZES ?= 2x9 2x10 2x11 2x12 3x6 3x7 3x8 4x5 4x6 5x5
catalogues: ## Choose the partitions for sizes of 17 to 25 cells, in a few minutes; SIZES=3x6, SEED=n
	$(CARGO) build --release --locked --example catalogue
	for size in $(SIZES); do \
		"$(TARGET)/release/examples/catalogue" $$size --seed $(SEED) > src/table/catalogues/$$size.txt || exit; \
	done

networks: ## Train the weights that guide --quick, in about a quarter of an hour; SEED=n
	$(RUN) --features tuning --example train -- --seed $(SEED) src/quick/weights

VENV = $(TARGET)/python-venv
PYTHON ?= python3
# Runs a tool of the virtual environment on the package.
IN_PYTHON = cd bindings/python && PATH="$(VENV)/bin:$$PATH"

python-tools:
	test -d "$(VENV)" || $(PYTHON) -m venv "$(VENV)"
	$(IN_PYTHON) pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt

wheel: python-tools ## Build the Python package into target/wheels
	rm -f "$(TARGET)"/wheels/xxgame-*
	$(IN_PYTHON) maturin build --release --locked --out "$(TARGET)/wheels"
	$(IN_PYTHON) maturin sdist --out "$(TARGET)/wheels"
	$(IN_PYTHON) pip install --quiet --disable-pip-version-check --force-reinstall --no-deps "$(TARGET)"/wheels/xxgame-*.whl

python: basic-tables wheel ## Build the Python package and test it
	$(IN_PYTHON) pytest

test-install: wheel ## Install the source distribution and the git URL into fresh environments
	$(IN_PYTHON) pytest -m long tests/test_install.py

test-clusters: tables wheel ## Run the manual's cluster examples, on a dozen workers and on a mock of SLURM
	$(IN_PYTHON) pytest -m long tests/test_cluster_examples.py

test-agreement: basic-tables wheel web ## Compare the answers and refusals of the program, Python and Node
	$(IN_PYTHON) pytest -m agreement

lint-python: wheel ## Check the Python package with ruff, mypy and clippy
	$(IN_PYTHON) ruff format --check
	$(IN_PYTHON) ruff check
	$(IN_PYTHON) mypy
	$(IN_PYTHON) stubtest xxgame._native
	$(IN_PYTHON) $(CARGO) clippy --release --locked --package xxgame-python -- -D warnings

bench-python: tables wheel ## Time the package beside the program; PARTS=batch,scrambles,cluster BOARDS=file
	$(IN_PYTHON) python bench.py "$(TARGET)/release/xxgame" $(call option,parts,$(PARTS)) \
		$(call option,boards,$(abspath $(BOARDS)))

WASM = wasm32-unknown-unknown
FOR_WEB = --locked --package xxgame-web --target $(WASM) --config 'target.$(WASM).rustflags=["-Ctarget-feature=+simd128"]'
IN_WEB = cd bindings/web && XXGAME_SITE="$(TARGET)/web"
PORT ?= 8000

web-tools:
	$(IN_WEB) npm ci --no-audit --no-fund

web: web-tools ## Build the web page into target/web, and the npm package beside it
	$(CARGO) build --profile wasm $(FOR_WEB)
	rm -rf bindings/web/build
	$(CARGO) run --locked --quiet --profile tool --package xxgame-bindgen -- \
		"$(TARGET)/$(WASM)/wasm/xxgame_web.wasm" bindings/web/build/module/wasm
	$(IN_WEB) npm run --silent build
	$(IN_WEB) npm run --silent site
	$(IN_WEB) npm pack --silent --pack-destination "$(TARGET)"

serve: web ## Serve the web page on loopback; PORT=n
	$(IN_WEB) node build/tools/serve.js "$(TARGET)/web" $(PORT)

test-web: web ## Test the npm package under Node, and the page in Chromium
	$(IN_WEB) npm test

test-bundlers: web ## Test the packed npm package with Vite 6, 7 and 8 and with webpack, which it installs
	$(IN_WEB) XXGAME_ALL_BUNDLERS=1 node --test tests/package.test.js

lint-web: web-tools ## Check the page with Biome and clippy; `make web` checks its types
	$(IN_WEB) npm run --silent lint
	$(CARGO) clippy $(FOR_WEB) -- -D warnings
	$(CARGO) clippy --locked --profile tool --package xxgame-bindgen -- -D warnings

bench-web: tables web ## Time the module in Chromium beside the program
	$(IN_WEB) node build/tools/bench.js build/module "$(TARGET)/release/xxgame" ../../positions/antipodes.txt

# These packages are fetched for their sample pictures alone.
SAMPLES = $(TARGET)/sample-pictures
measure-pictures: web ## Count the picture puzzles that the page reads rightly; SEED=n, SCRAMBLES=n, PICTURES=tuning
	test -d "$(SAMPLES)" || $(PYTHON) -m pip install --quiet --no-compile --no-deps --target "$(SAMPLES)" \
		scikit-image==0.26.0 scikit-learn==1.7.2 matplotlib==3.10.7
	$(IN_WEB) node build/tools/pictures/measure.js "$(SAMPLES)" --seed $(SEED) \
		$(call option,boards,$(SCRAMBLES)) $(call option,pictures,$(PICTURES))

install: ## Install both programs with cargo; PREFIX=dir puts them in dir/bin
	$(CARGO) install --locked --path . $(call option,root,$(PREFIX))

clean: ## Remove what cargo built, and the benchmark's tables; yours stay
	$(CARGO) clean

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14
