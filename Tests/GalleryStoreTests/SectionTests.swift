import GalleryModel
import Testing

@testable import GalleryStore

/// "G" is `D[1]CB[2][3]A`.
struct SectionTests {
  let test: TestLibrary
  let ids: [PictureID]
  let sections: [SectionID]

  init() throws {
    test = try TestLibrary()
    ids = try test.append("DCBA")
    sections = [
      try test.newSection("1", before: ids[1]), try test.newSection("2", before: ids[3]),
      try test.newSection("3", before: ids[3]),
    ]
  }

  func after(_ edit: Edit, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
    try test.afterUndoable(edit, sourceLocation: sourceLocation) { try test.outline() }
  }

  @Test func theEndOfASectionAnEmptyOneAndTheStartOfTheNextAreThreePlaces() throws {
    func moved(to anchor: Anchor) throws -> String {
      try after(.move([ids[0]], to: Destination(test.gallery, at: anchor)))
    }
    #expect(try moved(to: .heading(sections[1])) == "[1]CBD[2][3]A")
    #expect(try moved(to: .heading(sections[2])) == "[1]CB[2]D[3]A")
    #expect(try moved(to: .picture(ids[3])) == "[1]CB[2][3]DA")
  }

  @Test func sectionsAreMovedRenamedDissolvedAndTrashed() throws {
    #expect(try after(.moveSection(sections[0], before: nil)) == "D[2][3]A[1]CB")
    #expect(try after(.moveSection(sections[2], before: sections[1])) == "D[3]A[2][1]CB")
    #expect(try after(.renameSection(sections[1], " x\ny ")) == "D[3]A[x y][1]CB")
    #expect(try after(.group([ids[3], ids[2]], name: "4")) == "D[3][4]AB[x y][1]C")
    #expect(try after(.trashSection(sections[0])) == "D[3][4]AB[x y]")
    #expect(try after(.dissolveSection(sections[2])) == "D[4]AB[x y]")
  }

  @Test func sortingKeepsToSections() throws {
    #expect(try after(.sort(nil, in: test.gallery, by: .name)) == "D[1]BC[2][3]A")
    #expect(try after(.sort(ids, in: test.gallery, by: .reverse)) == "D[1]CB[2][3]A")
  }

  @Test func aTrashedPictureReturnsToItsSectionWhereverThatHasGone() throws {
    try test.library.apply(.trash([ids[1]]))
    try test.library.apply(.moveSection(sections[0], before: nil))
    #expect(try after(.restore([ids[1]])) == "D[2][3]A[1]CB")
  }

  @Test(arguments: [(false, "D[1]CB[2][3]A"), (true, "D[2][3]A")])
  func aSectionBecomesAGallery(moves: Bool, left: String) throws {
    #expect(try after(.galleryOfSection(sections[0], at: .end, moves: moves)) == left)
    #expect(try test.titles(in: test.library.findOrCreateGallery(named: "1")) == "CB")
  }

  @Test func aDuplicateHasTheSectionsAndTheCoverAndAnOrderOfItsOwn() throws {
    try test.library.apply(.setCover(test.gallery, ids[2]))
    let copy = try #require(
      test.library.apply(.duplicateGallery(test.gallery, name: nil, at: .end)).gallery)
    try test.library.apply(.sort(nil, in: test.gallery, by: .name))
    let gallery = try #require(test.library.read { try $0.galleries[copy] })
    let cover = try test.library.pictures([#require(gallery.chosenCover)])[0]
    #expect(try test.outline(of: copy) == "D[1]CB[2][3]A" && gallery.name == "G (copy)")
    #expect(cover.title == "B" && cover.gallery == copy)
  }

  @Test func aFoldedSectionIsOnlyCountedAndHidesNothingThatWasInView() throws {
    func shown() throws -> TileList {
      try test.library.read { try $0.order.tiles(in: test.gallery, folding: true) }
    }
    try test.library.write { try $0.sectionEdits.setFolded(true, [sections[0], sections[1]]) }
    #expect(try shown().tiles.count == 2 && shown().headings.map(\.hiddenCount) == [2, 0, 0])
    try test.library.apply(.dissolveSection(sections[2]))
    #expect(try shown().tiles.map(\.id) == [ids[0], ids[3]])
  }
}
