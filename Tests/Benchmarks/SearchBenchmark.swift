import GalleryModel
import GalleryStore
import Localization
import Posix

/// What a search costs among 100,000 pictures with titles and URLs, in ten galleries.
enum SearchBenchmark {
  private static let budget: Double = 50
  private static let queries: [String] = ["zebra", "北京", "cafe winter", "pictures", "e"]

  static func run(in folder: FilePath) throws {
    let library = try Connection(to: LibraryLocation(directory: folder))
    try fill(library)
    print(Samples.header("One search among 100,000", budget: budget))
    try library.read { try $0.prepareSearch() }
    for query in queries {
      try time("“\(query)”") { try library.read { try $0.search(query).count } }
    }
    let concurrent = try Connection(to: library.location)
    try timeSearch(of: library, "The same, after a title has changed") { round in
      let id = PictureID(Int64(1 + round * 997))
      _ = try library.write { try $0.apply(.describe(id, PicturePatch(title: "Retitled"))) }
    }
    try timeSearch(of: library, "The same, after a result was trashed") { round in
      _ = try library.write { try $0.apply(.trash([PictureID(Int64(1 + round * 997))])) }
    }
    try timeSearch(of: library, "The same, after another program’s edit") { round in
      _ = try concurrent.write { try $0.galleryEdits.findOrCreate(named: "Change \(round)") }
    }

  }

  private static func fill(_ library: Connection) throws {
    let words = [
      "Harbour", "Café", "北京", "dunes", "Москва", "portrait", "winter", "study", "bridge", "night",
      "garden",
    ]
    for number in 0..<10 {
      let arrivals = (number * 10_000..<(number + 1) * 10_000).map {
        let texts = PictureTexts(
          title: "\(words[$0 % 11]) \(words[$0 / 11 % 11]) \($0)",
          source: "https://pictures.example/files/2026/\($0)-large.jpg",
          page: "https://pictures.example/posts/\($0 / 7)")
        return Arrival(texts: texts, plan: "")
      }
      try library.write {
        let gallery = try $0.galleryEdits.findOrCreate(named: "Gallery \(number)")
        try $0.apply(.add(arrivals, to: Destination(gallery)))
        // In the order of their IDs, the pictures would be the easiest to look through.
        try $0.apply(.sort(nil, in: gallery, by: .shuffle))
      }
    }
  }

  private static func time(_ name: String, _ search: () throws -> Int) throws {
    var samples = Samples()
    var found = 0
    for _ in 0..<100 { try samples.time { found = try search() } }
    print(samples.row("\(name), \(grouped(found)) found", budget: budget))
  }

  private static func timeSearch(
    of library: Connection, _ name: String, after edit: (Int) throws -> Void
  ) throws {
    var samples = Samples()
    for round in 0..<100 {
      try edit(round)
      try samples.time { _ = try library.read { try $0.search("e") } }
    }
    print(samples.row(name, budget: budget))
  }
}
