/// What Salon should do, in plain arrays. Undo goes back to a snapshot, and knows nothing of edits.
struct ReferenceModel {
  enum State {
    case loading, ready, failed
    /// Its placeholder was cancelled, which no undo takes back.
    case cancelled
  }

  private struct Step {
    let galleries: [[String]]
    /// The pictures that it added or trashed. Once all are cancelled, it is passed over.
    let subjects: [String]?
  }

  var states: [String: State] = [:]

  private var galleries: [[String]]
  private var undoSteps: [Step] = []
  private var redoSteps: [Step] = []

  init(galleryCount: Int) {
    galleries = Array(repeating: [], count: galleryCount)
  }

  subscript(gallery: Int) -> [String] { galleries[gallery].filter { states[$0] != .cancelled } }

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

  mutating func undo() { step(from: \.undoSteps, to: \.redoSteps) }
  mutating func redo() { step(from: \.redoSteps, to: \.undoSteps) }

  private mutating func step(
    from source: WritableKeyPath<Self, [Step]>, to other: WritableKeyPath<Self, [Step]>
  ) {
    while let step = self[keyPath: source].popLast() {
      if step.subjects?.allSatisfy({ states[$0] == .cancelled }) == true { continue }
      let inverse = Step(galleries: galleries, subjects: step.subjects)
      self[keyPath: other].append(inverse)
      galleries = step.galleries
      return
    }
  }

  private mutating func record(subjects: [String]?) {
    undoSteps.append(Step(galleries: galleries, subjects: subjects))
    redoSteps = []
  }

  private mutating func remove(_ titles: [String]) {
    galleries = galleries.map { $0.filter { !titles.contains($0) } }
  }

  private mutating func insert(_ titles: [String], in gallery: Int, at index: Int) {
    galleries[gallery] = self[gallery][..<index] + titles + self[gallery][index...]
  }
}
