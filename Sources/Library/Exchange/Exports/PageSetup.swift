/// How a PDF is laid out. The raw values are those of `salon export`'s options.
package struct PageSetup: Sendable {
  package enum Paper: String, CaseIterable, Sendable {
    case a4, letter
  }

  package enum Layout: String, CaseIterable, Sendable {
    case sheet, single
  }

  package var paper: Paper = .a4
  package var layout: Layout = .sheet
  package var hasCaptions: Bool = false

  package init() {}
}
