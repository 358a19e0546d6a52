import Foundation
import GalleryModel
import GalleryStore
import TestSupport
import Testing

struct LongListingTests {
  @Test(arguments: [1000, 2001]) func everyPageIsListedOnceAndInOrder(count: Int) async throws {
    let salon = try SalonCommand()
    let titles = (0..<count).map { "\($0) \"é\\\u{85}\u{202E}\t😀" }
    let arrivals = titles.map { Arrival(texts: PictureTexts(title: "x", note: $0), plan: "") }
    _ = try Connection(to: LibraryLocation(directory: salon.library)).write {
      try $0.apply(.add(arrivals, to: Destination(.galleryNamed("G"))))
    }
    #expect(try await salon.pictures("G").map(\.note) == titles)
    let json = try await salon.run("list", "G", "--json").output
    #expect(json.contains(#""note":"0 \"é\\\u0085\u202e\t😀""#) && json.hasSuffix("}\n]\n"))
    let rows = try await salon.run("list", "G").output.split(separator: "\n")
    #expect(rows.count == count && rows.first == "   1  x  (loading)")
  }
}
