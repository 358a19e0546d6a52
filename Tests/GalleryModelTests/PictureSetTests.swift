import GalleryModel
import Testing

struct PictureSetTests {
  @Test func itAgreesWithASetAcrossItsWords() {
    let (one, other) = ([1, 63, 64, 500].map(PictureID.init), [64, 65, 128].map(PictureID.init))
    var set = PictureSet(one + one)
    #expect(Array(set) == one && set.count == 4 && set.first == one[0])
    #expect(Set(set.union(PictureSet(other))) == Set(one + other))
    #expect(PictureSet(other).union(set) == set.union(PictureSet(other)))
    #expect(set.intersection(PictureSet(other)) == [PictureID(64)])
    #expect(![-1, 0, 62, 501, .max].map(PictureID.init).contains(where: set.contains))
    for id in [500, 500, 9999] { set.remove(PictureID(Int64(id))) }
    #expect(set == PictureSet(one.prefix(3)))
  }
}
