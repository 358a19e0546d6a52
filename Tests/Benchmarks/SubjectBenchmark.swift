import Analysis
import GalleryModel
import GalleryStore
import Imaging
import Likeness
import Localization
import Posix

/// What a warm query by subject costs, beside the model's reading of its words alone.
enum SubjectBenchmark {
  private static let subjects: [String] = [
    "fox in snow", "a harbour at night", "portrait of a child", "red bicycle",
  ]
  private static let batchSize: Int = 10_000

  static func run(in folder: FilePath, model: FilePath) throws {
    print(
      "\n| Pictures | Found | The query | Its encoding alone | Ratio | At most |\n|---|---|---|---|---|---|"
    )
    for (count, bound) in [(100_000, 1.3), (1_000_000, 2)] {
      let location = LibraryLocation(directory: folder.appending("\(count)"))
      try BenchLibrary.fill(location, count: count)
      let analysis = Analysis(
        of: location,
        thumbnails: ThumbnailCache(directory: location.thumbnails, decoders: DecoderPool()),
        model: ModelSetup(ModelLocation(named: model)))
      try fillIndex(of: location, with: analysis.models.model())
      try measure(location, analysis, count: count, bound: bound)
      try FileSystem.remove(location.root)
    }
  }

  /// The vectors are noise, but one picture in a hundred leans towards each subject.
  private static func fillIndex(of location: LibraryLocation, with model: Model) throws {
    let meanings = try subjects.map { try model.embedding(ofPhrase: $0).vector }
    let noise = (0..<997).map { _ in meanings[0].map { _ in Float.random(in: -1...1) }.normalized }
    let mixes = meanings.map { meaning in
      noise.map { zip($0, meaning).map { $0 + 0.2 * $1 }.normalized }
    }
    let strangers = noise.map { vector in
      meanings.reduce(vector) { zip($0, $1).map { $0 - 0.02 * $1 } }.normalized
    }
    let file = VectorFile(ofModel: model.id, in: location.index)
    let library = try Connection(to: location)
    var done = 0
    while case let keys = try library.read({
      try $0.originals.keys(after: OriginalID(Int64(done)), limit: batchSize)
    }),
      !keys.isEmpty
    {
      let records = zip(keys, done...).map { original, number in
        (original.key, (mixes.dropFirst(number % 100).first ?? strangers)[number % noise.count])
      }
      try file.write(records, from: done)
      done += keys.count
    }
  }

  /// No phrase is asked for twice, since the model's last readings are kept.
  private static func measure(
    _ location: LibraryLocation, _ analysis: Analysis, count: Int, bound: Double
  ) throws {
    let library = try Connection(to: location, as: .reader)
    let model = try analysis.models.model()
    func find(_ phrase: String) throws -> Int {
      try library.read(with: analysis.search) {
        try $0.find(in: .results(Query(phrase))).tiles.count
      }
    }
    _ = try find(subjects[0])
    var (queries, encodings, found) = (Samples(), Samples(), 0)
    for round in 0..<40 {
      let phrase = subjects[round % subjects.count] + " \(2000 + round)"
      try encodings.time { _ = try model.embedding(ofPhrase: phrase) }
      try queries.time { found = try find(phrase) }
    }
    let (query, encoding) = (queries.percentile(0.5), encodings.percentile(0.5))
    let ratio = (100 * query / encoding).rounded() / 100
    print(
      "| \(grouped(count)) | \(grouped(found)) | \(Int(query)) ms | \(Int(encoding)) ms | \(ratio) | \(bound) |"
    )
  }
}
