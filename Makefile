SWIFT_FILES := Package.swift Data Sources Tests
C_FILES := $(shell find Sources Tests -name '*.[ch]')
PYTHON_FILES := $(shell find Data Tests -name '*.py')
PACKAGES := Data/packaging/install-packages
ISOLATED := Tests/loopback-only
BENCH_FOLDER ?= .build/bench

.PHONY: build run test test-apps stress sanitize bench lint format clean

## A release build, in .build/release/salon.
build:
	@$(PACKAGES) build
	swift build -c release --static-swift-stdlib

run: build
	.build/release/salon $(ARGS)

## Every test that needs no browser. FILTER=Pattern runs some of them.
## The end-to-end tests run alone, so that a busy machine does not upset their pointer.
test:
	@$(PACKAGES) build test
	swift build --build-tests
ifdef FILTER
	$(ISOLATED) swift test --skip-build --no-parallel --filter '$(FILTER)'
else
	$(ISOLATED) swift test --skip-build --skip 'EndToEnd|ReliabilityTests'
	$(ISOLATED) swift test --skip-build --filter ReliabilityTests
	$(ISOLATED) swift test --skip-build --no-parallel --filter EndToEnd
endif

## Drags from real browsers and more file managers.
test-apps:
	@$(PACKAGES) build test apps
	swift build --build-tests
	SALON_TEST_APPS=1 $(ISOLATED) --required swift test --skip-build --no-parallel \
	  --filter '$(or $(FILTER),RealApplications)'

## The reliability tests at full length, on an optimized build. About an hour.
stress:
	@$(PACKAGES) build test
	swift build -c release --build-tests -Xswiftc -enable-testing --scratch-path .build/stress
	SALON_STRESS=1 $(ISOLATED) swift test -c release --skip-build --scratch-path .build/stress \
	  --no-parallel --filter '$(or $(FILTER),ReliabilityTests|LongUse|RandomUse)'

## The window, the decoders and their C under AddressSanitizer. GTK keeps its own memory to the end,
## so leaks are not reported.
sanitize:
	@$(PACKAGES) build test
	swift build --build-tests --sanitize=address --scratch-path .build/sanitize
	ASAN_OPTIONS=detect_leaks=0 $(ISOLATED) swift test --skip-build --scratch-path .build/sanitize \
	  --no-parallel --filter '$(or $(FILTER),EndToEnd|ImagingTests)'

## PARTS="photos reopen import large answers" runs some of the comparisons alone.
bench: build
	@$(PACKAGES) test bench
	$(ISOLATED) --required Tests/Benchmarks/Desktop/compare.py .build/release $(BENCH_FOLDER) $(PARTS)
ifndef PARTS
	.build/release/salon-bench
endif

lint:
	@$(PACKAGES) lint
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)
	@clang-format --dry-run --Werror $(C_FILES)
	/usr/bin/python3 -m flake8 --max-line-length 110 $(PYTHON_FILES)

format:
	@$(PACKAGES) lint
	swift format --in-place --parallel --recursive $(SWIFT_FILES)
	@clang-format -i $(C_FILES)

clean:
	rm -rf .build
