import GalleryModel

/// What Salon should do, in plain arrays. Undo goes back to a snapshot, and knows nothing of edits.
/// A gallery is a list of titles, and a heading is a title that starts with §.
struct ReferenceModel {
  enum State {
    case loading, ready, failed
    /// Its placeholder was cancelled, which no undo takes back.
    case cancelled
  }

  /// What undo goes back to, beside the order.
  struct Organisation: Equatable {
    var marks: [String: Marks] = [:]
    /// By the index of a gallery, that of its parent.
    var parents: [Int: Int] = [:]
  }

  private struct Step {
    let galleries: [[String]]
    let organisation: Organisation
    /// The pictures that it added or trashed. Once all are cancelled, it is passed over.
    let subjects: [String]?
  }

  var states: [String: State] = [:]
  private(set) var organisation = Organisation()

  private var galleries: [[String]]
  private var undoSteps: [Step] = []
  private var redoSteps: [Step] = []

  init(galleryCount: Int) {
    galleries = Array(repeating: [], count: galleryCount)
  }

  subscript(gallery: Int) -> [String] { galleries[gallery].filter { states[$0] != .cancelled } }

  func pictures(in gallery: Int) -> [String] { self[gallery].filter { !$0.hasPrefix("§") } }
  func headings(in gallery: Int) -> [String] { self[gallery].filter { $0.hasPrefix("§") } }

  /// A heading and its pictures.
  func section(_ heading: String, in gallery: Int) -> [String] {
    [heading] + self[gallery].drop { $0 != heading }.dropFirst().prefix { !$0.hasPrefix("§") }
  }

  func isWithin(_ gallery: Int, _ ancestor: Int) -> Bool {
    sequence(first: gallery) { organisation.parents[$0] }.contains(ancestor)
  }

  func titles(_ state: State) -> [String] { galleries.joined().filter { states[$0] == state } }

  mutating func add(_ titles: [String], to gallery: Int, at index: Int) {
    record(subjects: titles)
    for title in titles { states[title] = .loading }
    insert(titles, in: gallery, at: index)
  }

  /// `index` counts the pictures that stay.
  mutating func move(_ titles: [String], to gallery: Int, at index: Int) {
    var moved = self
    moved.record(subjects: nil)
    moved.remove(titles)
    moved.insert(titles, in: gallery, at: index)
    if moved[gallery] != self[gallery] { self = moved }
  }

  mutating func trash(_ titles: [String]) {
    record(subjects: titles)
    remove(titles)
  }

  mutating func startSection(_ heading: String, in gallery: Int, at index: Int) {
    record(subjects: nil)
    insert([heading], in: gallery, at: index)
  }

  mutating func dissolve(_ heading: String) {
    record(subjects: nil)
    remove([heading])
  }

  mutating func mark(_ titles: [String], with change: MarkChange) {
    var new = organisation
    for title in titles where states[title] == .ready {
      var marks = new.marks[title] ?? Marks()
      switch change {
      case .stars(let stars): marks.stars = stars
      case .flag(let flag): marks.flag = flag
      case .tag(let tag): marks.tags = Set(marks.tags + [tag]).sorted()
      case .untag(let tag): marks.tags.removeAll { $0 == tag }
      }
      new.marks[title] = marks.isEmpty ? nil : marks
    }
    guard new != organisation else { return }
    record(subjects: nil)
    organisation = new
  }

  mutating func nest(_ gallery: Int, in parent: Int?) {
    record(subjects: nil)
    organisation.parents[gallery] = parent
  }

  mutating func undo() { step(from: \.undoSteps, to: \.redoSteps) }
  mutating func redo() { step(from: \.redoSteps, to: \.undoSteps) }

  private mutating func step(
    from source: WritableKeyPath<Self, [Step]>, to other: WritableKeyPath<Self, [Step]>
  ) {
    while let step = self[keyPath: source].popLast() {
      if step.subjects?.allSatisfy({ states[$0] == .cancelled }) == true { continue }
      let inverse = Step(galleries: galleries, organisation: organisation, subjects: step.subjects)
      self[keyPath: other].append(inverse)
      galleries = step.galleries
      organisation = step.organisation
      return
    }
  }

  private mutating func record(subjects: [String]?) {
    undoSteps.append(Step(galleries: galleries, organisation: organisation, subjects: subjects))
    redoSteps = []
  }

  private mutating func remove(_ titles: [String]) {
    galleries = galleries.map { $0.filter { !titles.contains($0) } }
  }

  private mutating func insert(_ titles: [String], in gallery: Int, at index: Int) {
    galleries[gallery] = self[gallery][..<index] + titles + self[gallery][index...]
  }
}
