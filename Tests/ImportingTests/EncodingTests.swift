import Testing
import Texts

@testable import Importing

struct EncodingTests {
  @Test(arguments: [["a.png", "b", "c.png"], ["a", "b", "c"], ["/é", "x"]])
  func namesSeparatedByNULAreNotTakenForUTF16(names: [String]) throws {
    let input = (names.joined(separator: "\0") + "\0").bytes
    #expect(try SourceLines.lines(ofInput: input) == names.map(\.bytes))
  }

  @Test func anUnmarkedListKeepsItsBytes() throws {
    #expect(try SourceLines.lines(ofInput: [0x2F, 0xE9, 0x0A, 0x0A]) == [[0x2F, 0xE9]])
  }

  @Test func typedTextIsNeverDecoded() {
    #expect(SourceLines.lines(ofTyped: "a\0b\0\r\n c ") == ["a", "b", "c"].map(\.bytes))
  }

  @Test(arguments: [
    (["text/plain;charset=utf-8"], TextEncoding.utf8),
    ([], .utf16LittleEndian),
    (["text/plain;charset=utf-8", "text/uri-list"], .utf16LittleEndian),
    (["text/plain;charset=utf-8", "text/x-moz-url-data"], .utf16LittleEndian),
    (["text/plain;charset=utf-8", "chromium/x-drag-id"], .utf16LittleEndian),
  ])
  func theOtherTypesTellTheEncodingOfALink(others: [String], encoding: TextEncoding) throws {
    let link = "http://h.test/画\n画"
    let offer = Offer(
      types: ["text/x-moz-url"] + others,
      payloads: ["text/x-moz-url": encoding == .utf8 ? link.bytes : link.littleEndian])
    #expect(try offer.plans().map(\.source) == ["http://h.test/%E7%94%BB"])
  }

  @Test func aDragsHTMLIgnoresItsMetaElement() throws {
    let html = "<meta charset=Shift_JIS><img src=http://h.test/a alt=画>"
    #expect(try offer(["text/html": html.bytes]).plans().map(\.title) == ["画"])
  }
}
