SWIFT_FILES := Package.swift Data Sources Tests
C_FILES := $(shell find Sources -name '*.[ch]')
PACKAGES := Data/packaging/install-packages
ISOLATED := Tests/loopback-only

.PHONY: build run test test-apps bench lint format clean

## A release build, in .build/release/salon.
build:
	@$(PACKAGES) build
	swift build -c release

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
	$(ISOLATED) swift test --skip-build --skip EndToEnd
	$(ISOLATED) swift test --skip-build --no-parallel --filter EndToEnd
endif

## Drags from real browsers and more file managers.
test-apps:
	@$(PACKAGES) build test apps
	swift build --build-tests
	SALON_TEST_APPS=1 $(ISOLATED) --required swift test --skip-build --no-parallel \
	  --filter '$(or $(FILTER),RealApplications)'

bench: build
	@$(PACKAGES) test
	.build/release/salon-bench

lint:
	@$(PACKAGES) lint
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)
	@clang-format --dry-run --Werror $(C_FILES)

format:
	@$(PACKAGES) lint
	swift format --in-place --parallel --recursive $(SWIFT_FILES)
	@clang-format -i $(C_FILES)

clean:
	rm -rf .build
