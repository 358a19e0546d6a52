import GalleryModel
import Testing

@testable import GalleryStore

/// The galleries are G, G/a and G/a/b, which has the picture P.
struct NestingTests {
  let test: TestLibrary
  let a: GalleryID
  let b: GalleryID
  let picture: PictureID
  var library: Connection { test.library }

  init() throws {
    test = try TestLibrary()
    a = try test.newGallery("a", in: test.gallery)
    b = try test.newGallery("b", in: a)
    picture = try test.append("P", to: b)[0]
  }

  func paths() throws -> String {
    let tree = try library.read { try $0.galleries.tree() }
    return tree.ordered.map { tree.path(of: $0.id) }.joined(separator: " ")
  }

  @Test func aGalleryMovesAndIsDuplicatedWithThoseInsideIt() throws {
    let first = GalleryPlace(before: test.gallery)
    #expect(try test.afterUndoable(.moveGallery(a, to: first), state: paths) == "a a/b G")
    let duplication = Edit.duplicateGallery(a, name: "c", at: GalleryPlace(in: b))
    #expect(try test.afterUndoable(duplication, state: paths) == "a a/b a/b/c a/b/c/b G")
  }

  @Test func noGalleryEntersItselfOrItsDescendant() throws {
    for target in [test.gallery, a, b] {
      #expect(throws: LibraryError.galleryInsideItself("G")) {
        try library.apply(.moveGallery(test.gallery, to: GalleryPlace(in: target)))
      }
    }
    #expect(try paths() == "G G/a G/a/b")
  }

  @Test func namesAreUniqueOnlyAmongSiblings() throws {
    let other = try test.newGallery("b")
    #expect(throws: LibraryError.nameTaken("b")) {
      try library.apply(.moveGallery(other, to: GalleryPlace(in: a)))
    }
    try test.newGallery("b", in: a)
    #expect(try paths() == "G G/a G/a/b G/a/b 2 b")
  }

  @Test func galleriesNestAsDeepAsTheLimitAndNoDeeper() throws {
    var deepest = try test.newGallery("1")
    for _ in 2..<Limits.galleryDepth { deepest = try test.newGallery("n", in: deepest) }
    #expect(throws: LibraryError.nestedTooDeep) {
      try library.apply(.moveGallery(a, to: GalleryPlace(in: deepest)))
    }
    try library.apply(.moveGallery(b, to: GalleryPlace(in: deepest)))
    #expect(throws: LibraryError.nestedTooDeep) { try test.newGallery("n", in: b) }
  }

  @Test func aTreeIsOneItemInTheTrashAndComesBackWhole() throws {
    try test.newGallery("H")
    #expect(try test.afterUndoable(.trashGallery(test.gallery), state: paths) == "H")
    #expect(try library.read { try $0.galleries.trashed() }.map(\.name) == ["G"])
    #expect(try test.found("P") == "")
    try library.apply(.restoreGallery(test.gallery))
    #expect(try paths() == "G G/a G/a/b H" && test.found("P") == "P")
  }

  @Test func aChildThatWasTrashedEarlierOutlivesItsParentsDeletion() throws {
    try library.apply(.sequence([.trashGallery(b), .trashGallery(test.gallery)]))
    try library.purge(.gallery(test.gallery))
    try library.apply(.restoreGallery(b))
    try library.read { try $0.integrity.verify() }
    #expect(try paths() == "G G/a G/a/b" && test.titles(in: b) == "P")
  }

  @Test func deletingATreeForEverTakesItsPictures() throws {
    try library.apply(.trashGallery(a))
    try library.purge(.gallery(a))
    #expect(try library.pictures([picture]).isEmpty && paths() == "G")
  }

  @Test func aSmartGalleryTakesNothingAndFollowsTheGalleryThatItNames() throws {
    let smart = try test.newGallery("S", query: "in:G/a")
    for edit in [
      Edit.move([picture], to: Destination(smart)), .moveGallery(b, to: GalleryPlace(in: smart)),
    ] {
      #expect(throws: LibraryError.smartGallery("S")) { try library.apply(edit) }
    }
    let query = { try library.read { try $0.galleries[smart]?.query } }
    #expect(try test.afterUndoable(.renameGallery(a, "x y"), state: query) == "in:\"G/x y\"")
    #expect(try test.afterUndoable(.moveGallery(a, to: .end), state: query) == "in:\"x y\"")
    #expect(try library.read { try $0.find(in: .gallery(smart)) }.tiles.map(\.id) == [picture])
    try library.apply(.trashGallery(a))
    let orphaned = try library.read { try $0.find(in: .gallery(smart)) }
    #expect(orphaned.tiles.isEmpty && orphaned.problems.map(\.reason) == [.noGallery])
  }

  @Test func aSmartGalleryKeepsItsMeaningWhenANamesakeIsMadeAndItsDuplicateLooksInTheCopy() throws {
    try test.newGallery("S", in: a, query: "in:b")
    let queries = { try library.read { try $0.galleries.live() }.compactMap(\.query) }
    #expect(try test.afterUndoable(.createGallery(name: "b"), state: queries) == ["in:G/a/b"])
    #expect(
      try test.afterUndoable(.duplicateGallery(a, name: "c", at: .end), state: queries) == [
        "in:G/a/b", "in:c/b",
      ])
  }

}
