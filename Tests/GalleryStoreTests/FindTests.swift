import GalleryModel
import Testing

@testable import GalleryStore

/// "G" has A, B and C, and "G/Props" has D and a copy of A.
struct FindTests {
  let test: TestLibrary
  let ids: [PictureID]
  let props: GalleryID
  let copy: PictureID
  var library: Connection { test.library }

  init() throws {
    let test = try TestLibrary()
    self.test = test
    props = try test.newGallery("Props", in: test.gallery)
    func add(
      _ title: String, _ format: PictureFormat, width: Int, frames: Int = 1, taken: String? = nil,
      to gallery: GalleryID? = nil
    ) throws -> PictureID {
      let facts = PictureFacts(
        format: format, width: width, height: 100, frameCount: frames, hasAlpha: false,
        averageColor: 0, takenAt: taken)
      return try #require(try test.append(test.stage(title, facts: facts), to: gallery))
    }
    ids = [
      try add("A", .jpeg, width: 150, taken: "2024-12-31T23:59:59"),
      try add("B", .png, width: 100, taken: "2025-01-01T00:00:00"),
      try add("C", .gif, width: 50, frames: 9), try add("D", .png, width: 50, to: props),
    ]
    copy = try test.library.apply(.copy([ids[0]], to: Destination(props), allowsDuplicates: false))
      .pictures[0]
    try library.apply(.mark([ids[0]], [.stars(5), .flag(.pick), .tag("Street Food")]))
    try library.apply(.mark([ids[1]], [.stars(3), .flag(.reject), .tag("海")]))
    try library.apply(.describe(ids[2], PicturePatch(note: "北京 Crème #street")))
    try library.database.run(
      "UPDATE texts SET page = 'https://www.Example.org:8/x' WHERE id = ?", ids[3])
    try library.database.run(
      "UPDATE texts SET source = 'https://notexample.org/' WHERE id = ?", ids[2])
    try library.database.run("UPDATE pictures SET added_at = 1560600000000000 WHERE id = ?", ids[0])
  }

  @Test(arguments: [
    ("", "ABCD"), ("stars:3", "AB"), ("stars:=3", "B"), ("stars:=0", "CD"), ("flag:pick", "A"),
    ("-flag:reject", "ACD"), ("tag:\"street food\"", "A"), ("#street", ""), ("street", "AC"),
    ("海", "B"), ("京", "C"), ("CREME 北京", "C"), ("props", "DA"), ("in:props", "DA"),
    ("in:G", "ABCD"),
    ("-in:G/Props", "ABC"), ("format:jpg", "A"), ("kind:animation", "C"), ("kind:video", ""),
    ("shape:landscape", "A"), ("shape:square", "B"), ("shape:portrait format:png", "D"),
    ("taken:2024", "A"), ("taken:2025-01-01..", "B"), ("-taken:2024..2025", "CD"),
    ("added:2019-06", "A"), ("site:example.org", "D"), ("site:ample.org", ""), ("'; --", ""),
  ])
  func aQueryFindsItsPictures(query: String, titles: String) throws {
    #expect(try test.found(query) == titles)
    var scanning = FindOptions()
    scanning.mostCandidates = 0
    let scanned = try library.read { try $0.find(in: .results(Query(query)), options: scanning) }
    #expect(try library.pictures(scanned.tiles.map(\.id)).map(\.title).joined() == titles)
  }

  @Test func copiesAreOneTileThatKnowsTheOthers() throws {
    let list = try library.read { try $0.find(in: .everything) }
    #expect(list.tiles.map(\.id) == ids && list.copies == [ids[0]: [copy]])
  }

  @Test func recentlyAddedHasTheNewestFirstAndNoNewCopyOfAnOldPicture() throws {
    let list = try library.read { try $0.find(in: .recent) }
    #expect(list.tiles.map(\.id) == [ids[3], ids[2], ids[1]])
  }

  @Test func aFilterKeepsHeadingsAndTruePositions() throws {
    try test.newSection("S", before: ids[1])
    let list = try library.read { try $0.find(Query("-flag:reject"), in: .gallery(test.gallery)) }
    #expect(list.positions == [1, 3] && list.unfilteredCount == 3)
    #expect(list.headings.map { [$0.index, $0.hiddenCount] } == [[1, 1]])
  }

  @Test func aRepeatedQueryFollowsAnotherProgramsEditsAndTheirUndoing() throws {
    let other = try Connection(to: test.location)
    let cases: [(query: String, edit: Edit, after: String)] = [
      ("stars:4", .mark([ids[3]], [.stars(4)]), "AD"),
      ("flag:pick", .mark([copy], [.flag(.reject)]), ""),
      ("food", .renameTag("海", to: "seafood"), "AB"),
      ("things", .renameGallery(props, "Things"), "DA"),
      ("", .moveGallery(props, to: GalleryPlace(before: test.gallery)), "DABC"),
      ("in:Props", .move([ids[1]], to: Destination(props)), "DAB"), ("", .trash([ids[0]]), "BCDA"),
    ]
    for (query, edit, after) in cases {
      let before = try test.found(query)
      let effect = try other.apply(edit)
      #expect(try test.found(query) == after)
      try other.apply(effect.inverse)
      #expect(try test.found(query) == before)
    }
  }

  @Test func aGalleryTermThatFitsNoneOrSeveralIsAProblem() throws {
    try test.newGallery("Props", in: props)
    let problems = try library.read { try $0.problems(in: Query("in:Nowhere in:Props in:G/Props")) }
    #expect(
      problems.map(\.reason) == [.noGallery, .severalGalleries(["G/Props", "G/Props/Props"])])
  }
}
