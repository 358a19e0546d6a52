import GalleryModel
import TestSupport
import Testing
import Texts

struct OrderKeyTests {
  @Test(arguments: 0..<20)
  func newKeysAlwaysFitStrictlyBetween(seed: Int) {
    var random = Seeded(seed)
    var keys: [OrderKey] = []
    for _ in 0..<120 {
      // Often the same place, which is what makes keys grow.
      let index = min(random.pick([1, 1, 0, keys.count, random.below(keys.count + 1)]), keys.count)
      let new = OrderKey.between(
        index > 0 ? keys[index - 1] : nil, keys.dropFirst(index).first,
        count: random.pick([1, 1, 2, 30]))
      keys.insert(contentsOf: new, at: index)
    }
    #expect(zip(keys, keys.dropFirst()).allSatisfy(<))
  }

  @Test func keysAtTheEndsNeverGrow() {
    var first = OrderKey.between(nil, nil, count: 1)[0]
    var last = first
    for _ in 0..<2000 {
      first = OrderKey.between(nil, first, count: 1)[0]
      last = OrderKey.between(last, nil, count: 1)[0]
    }
    #expect(first.bytes.count <= 6 && last.bytes.count <= 6)
  }
}

struct FileNamesTests {
  @Test func titlesBecomeSafeDistinctNames() {
    var names = FileNames()
    let titles = [
      "Café", "café", "Café", "../../etc/passwd", ".hidden", "-rf", "a\nb\u{1B}", "", "end. ",
    ]
    #expect(
      titles.map { names.take($0, fileExtension: "jpg") } == [
        "Café.jpg", "café (2).jpg", "Café (3).jpg", "_.._etc_passwd.jpg", "hidden.jpg", "rf.jpg",
        "a_b_.jpg", "Picture.jpg", "end.jpg",
      ])
    #expect(names.take(String(repeating: "画", count: 300), fileExtension: "jpg").utf8.count <= 255)
  }
}
