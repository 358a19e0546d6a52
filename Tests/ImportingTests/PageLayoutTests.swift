import CairoBridge
import DragDrop
import GalleryModel
import TestSupport
import Testing

@testable import Exchange

/// What holds for the pages of any gallery.
struct PageLayoutTests {
  static let shapes = [(3, 2), (3, 2), (2, 3), (4, 3), (3, 4), (1, 1), (16, 9), (3, 1)]

  func order(of sizes: [(Int, Int)], sectionsAt starts: Set<Int> = [], _ settings: ExportSettings)
    -> ExportOrder
  {
    var contents = ExportContents(named: "G")
    var group = ExportGroup(path: [], gallery: "G", section: "")
    for (index, size) in sizes.enumerated() {
      if starts.contains(index) {
        group = ExportGroup(path: [.init(id: index, name: "S\(index)")], gallery: "G", section: "S")
      }
      let facts = PictureFacts(
        format: .jpeg, width: 600 * size.0, height: 600 * size.1, frameCount: 1, hasAlpha: false,
        averageColor: 0, takenAt: nil)
      let picture = Picture(
        id: PictureID(Int64(index)), gallery: GalleryID(1), lifecycle: .live,
        content: .ready(Original(sha256: "", byteCount: 1, facts: facts)),
        texts: PictureTexts(
          title: "T" + String(repeating: " word", count: index % 5), note: "", source: nil),
        addedAt: 0)
      contents.append(picture, in: group, metadata: Metadata())
    }
    return ExportOrder(contents, settings: settings)
  }

  func randomOrder(seed: Int, _ format: ExportFormat) -> ExportOrder {
    var random = Seeded(seed)
    let sizes = (0..<Int.random(in: 1...120, using: &random)).map { _ in
      Self.shapes[Int.random(in: 0..<8, using: &random)]
    }
    var settings = ExportSettings(format)
    settings.paper = ExportSettings.Paper.allCases[seed % 5]
    settings.shape = ExportSettings.Shape.allCases[seed % 5]
    settings.isLandscape = Bool.random(using: &random)
    settings.hasCaptions = Bool.random(using: &random)
    settings.hasTitle = settings.hasCaptions
    return order(of: sizes, sectionsAt: seed % 3 == 0 ? [0, 7, 8, 40] : [], settings)
  }

  func rows(of page: Page) -> [[Rect]] {
    Dictionary(grouping: page.slots.map(\.frame)) { ($0.maxY * 100).rounded() }.sorted {
      $0.key < $1.key
    }.map(\.value)
  }

  @Test(arguments: 0..<40)
  func aContactSheetHasEvenGuttersAndCaptionsOnOneBaseline(seed: Int) {
    let order = randomOrder(seed: seed, .pdf)
    let pages = PDFPages(order)
    #expect(pages.flatMap(\.slots).map(\.index) == Array(order.contents.items.indices))
    let body = pages.paper.body.inset(by: -0.01)
    for page in pages {
      let captions = page.texts.filter { $0.text.hasPrefix("T") }
      #expect(captions.count == (order.settings.hasCaptions ? page.slots.count : 0))
      #expect(
        zip(captions, page.slots).allSatisfy { abs($0.baseline - $1.frame.maxY - 12.375) < 0.01 })
      #expect(
        page.slots.allSatisfy {
          $0.frame.x > body.x && $0.frame.maxX < body.maxX && $0.frame.maxY < body.maxY
        })
      for row in rows(of: page) {
        #expect(zip(row, row.dropFirst()).allSatisfy { abs($1.x - $0.maxX - 8) < 0.01 })
      }
    }
  }

  @Test(arguments: [false, true])
  func noPageOfAContactSheetHasOneStrayPicture(hasCaptions: Bool) {
    var settings = ExportSettings(.pdf)
    settings.hasCaptions = hasCaptions
    for count in 2...130 {
      let counts = PDFPages(order(of: Array(repeating: (3, 2), count: count), settings)).map(
        \.slots.count)
      #expect(
        counts.allSatisfy { $0 >= min(count, 3) } && counts.count <= (count + 19) / 20,
        "\(count): \(counts)")
    }
  }

  @Test func aBooksPagesKeepTheirSidesAndOneBaseline() {
    var settings = ExportSettings(.pdf)
    settings.layout = .book
    settings.hasCaptions = true
    settings.hasCover = true
    let pages = PDFPages(order(of: Self.shapes, sectionsAt: [3], settings))
    #expect(pages.map { $0.slots.map(\.index) } == [[0], []] + (0..<8).map { [$0] })
    #expect(
      Set(pages.dropFirst(2).flatMap(\.texts).filter { $0.text.hasPrefix("T") }.map(\.baseline))
        .count == 1)
    let (right, left) = (pages[2].slots[0].frame, pages[3].slots[0].frame)
    #expect(right.x > left.x && abs(right.x - (pages.paper.bounds.width - left.maxX)) < 0.01)
  }

  @Test(arguments: 0..<40)
  func everyRowOfAMoodBoardIsFull(seed: Int) {
    var order = randomOrder(seed: seed, .image)
    order.settings.size = 3000
    let page = MoodBoard(order).page
    let rows = rows(of: page)
    #expect(
      Set(rows.map { $0[0].x }).count == 1 && Set(rows.compactMap { $0.last?.maxX }).count == 1)
    #expect(
      Set(rows.flatMap { row in zip(row, row.dropFirst()).map { $1.x - $0.maxX } }).count <= 1)
    #expect(
      abs(max(page.bounds.width, page.bounds.height) - 3000) <= 2
        && max(page.bounds.width, page.bounds.height) <= 3000)
    #expect(page.slots.allSatisfy { page.bounds.intersection($0.frame) == $0.frame })
  }

  @Test(arguments: [
    [(20_000, 1)], [(1, 500)], [(500, 1), (1, 500), (1, 1)], Array(repeating: (1, 2), count: 3000),
  ])
  func extremeShapesStayOnThePage(sizes: [(Int, Int)]) {
    var settings = ExportSettings(.image)
    settings.size = 200
    settings.spacing = 500
    settings.hasTitle = true
    let pages =
      [MoodBoard(order(of: sizes, settings)).page]
      + PDFPages(order(of: sizes, ExportSettings(.pdf)))
    for page in pages {
      #expect(
        page.slots.allSatisfy {
          $0.frame.x >= 0 && $0.frame.maxX <= page.bounds.width
            && $0.frame.maxY <= page.bounds.height
        })
    }
    #expect(pages[0].bounds.width <= 200 && pages[0].bounds.height <= 200)
  }
}
