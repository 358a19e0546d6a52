import GalleryModel
import GalleryStore
import Localization
import Posix

/// What a search costs among 100,000 pictures with titles and addresses, in ten galleries.
enum SearchBenchmark {
  private static let budget: Double = 50

  static func run(in folder: FilePath) throws {
    let library = try Library(at: LibraryLocation(directory: folder))
    let words: [String] = [
      "Harbour", "Café", "北京", "dunes", "Москва", "portrait", "winter", "study", "bridge", "night",
      "garden",
    ]
    for gallery in 0..<10 {
      let arrivals: [Arrival] = (gallery * 10_000..<(gallery + 1) * 10_000).map {
        Arrival(
          title: "\(words[$0 % 11]) \(words[$0 / 11 % 11]) \($0)",
          source: "https://pictures.example/files/2026/\($0)-large.jpg",
          page: "https://pictures.example/posts/\($0 / 7)", plan: "")
      }
      try library.apply(
        .add(arrivals, to: library.findOrCreateGallery(named: "Gallery \(gallery)"), before: nil))
    }
    print(Samples.header("One search among 100,000", budget: budget))
    // In the order of their IDs, the pictures would be the easiest to look through.
    for gallery in try library.galleries() {
      try library.apply(.sort(nil, in: gallery.id, by: .shuffle))
    }
    try library.prepareSearch()
    for query in ["zebra", "北京", "cafe winter", "e"] {
      var (samples, found): (Samples, Int) = (Samples(), 0)
      for _ in 0..<100 { try samples.time { found = try library.search(query).count } }
      print(samples.row("“\(query)”, \(grouped(found)) found", budget: budget))
    }
    let edits: [(String, (PictureID) -> Edit)] = [
      ("The same, after a title has changed", { .describe($0, title: "Retitled", note: nil) }),
      ("The same, after a result was trashed", { .trash([$0]) }),
    ]
    for (name, edit) in edits {
      var samples = Samples()
      for round in 0..<100 {
        try library.apply(edit(PictureID(Int64(1 + round * 997))))
        try samples.time { _ = try library.search("e") }
      }
      print(samples.row(name, budget: budget))
    }
    let rival = try Library(at: library.location)
    var outside = Samples()
    for round in 0..<100 {
      _ = try rival.findOrCreateGallery(named: "Change \(round)")
      try outside.time { _ = try library.search("e") }
    }
    print(outside.row("The same, after another program’s edit", budget: budget))
  }
}
