import Testing

@testable import Importing

struct HTMLScanTests {
  @Test(arguments: [(256, ["a", "z"]), (100_000, ["a"])])
  func readingEndsAtAnElementWithTooManyAttributes(count: Int, sources: [String]) {
    let attributes = (0..<count).map { "a\($0)=1" }.joined(separator: " ")
    let padding = String(repeating: "<br>", count: 5000)
    let html = "<img src=a><p \(attributes)>\(padding)<img src=z>"
    #expect(HTMLScan(utf8: html.bytes).images.map(\.source) == sources)
  }

  /// libxml2 is fed 4,000 bytes at a time, so every construct is moved across such a boundary.
  @Test(arguments: ["x", "é", " "])
  func nothingIsLostWhereTheInputIsCut(filler: String) {
    let tail = """
      <script>if (a<b) "<img src=no>"</script><!-- <img src=no> -->\
      <a href="l"><img alt="é画😀&amp;" src="a"></a><style>p{}</style><img src=b>
      """
    for wrapper in ["<p>*</p>", "<script>*</script>", "<!--*-->", "<p title='*'>", "<p *>"] {
      for length in 3700...4010 {
        let padding = String(repeating: filler, count: length / filler.utf8.count)
        let images = HTMLScan(utf8: (wrapper.replacing("*", with: padding) + tail).bytes).images
        let found = images.map { [$0.source, $0.caption, $0.link] }
        guard found == [["a", "é画😀&", "l"], ["b", nil, nil]] else {
          Issue.record("\(wrapper) of \(length) bytes gave \(found)")
          break
        }
      }
    }
  }
}
