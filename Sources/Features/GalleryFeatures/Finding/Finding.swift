import Analysis
import GLibBridge
import GalleryModel
import GalleryStore
import Localization
import Observation
import Texts

/// One window's bar for queries. It filters what is shown, searches the whole library, or edits a
/// smart gallery's query.
@MainActor @Observable
package final class Finding {
  package private(set) var isOpen: Bool = false
  package private(set) var searchesEverywhere: Bool = false
  package private(set) var text: String = ""
  /// The smart gallery whose query is being edited.
  package private(set) var editedGallery: GalleryID?

  /// The picture whose like is sought.
  package private(set) var sample: Analysis.Sample?
  /// Whether such a picture is still being fetched and looked at.
  package var isAwaitingSample: Bool { sampling != nil }
  @ObservationIgnored var didOpen: @MainActor () -> Void = {}
  @ObservationIgnored var willClose: @MainActor () -> Void = {}

  private var sampling: Task<Void, Never>?
  private let navigation: Navigation
  private let galleries: GalleryIndex
  private let commands: GalleryCommands
  /// What was shown before the query, and is filtered by it.
  private var origin: Source = .everything

  init(navigation: Navigation, galleries: GalleryIndex, commands: GalleryCommands) {
    self.navigation = navigation
    self.galleries = galleries
    self.commands = commands
    navigation.didLeave = { [weak self] in self?.reset() }
  }

  /// Why a term is passed over, or a smart gallery is empty.
  package var problem: String? { navigation.contents.problems.first.map(explain) }

  /// Why plain words find only texts, although there is a model.
  package var subjectFailure: String? {
    if case .failed(let reason) = navigation.contents.subjectSearch { reason } else { nil }
  }

  /// The same, leaving out the last term, which may only be unfinished.
  package var earlierProblem: String? {
    let last = QueryToken.all(in: text).last.map { String($0.source) }
    return navigation.contents.problems.first { $0.term != last }.map(explain)
  }

  package var canSave: Bool { !text.trimmed.isEmpty && problem == nil && sample == nil }

  /// What is already typed stays, so that a filter can be widened to the whole library and back.
  package func open(everywhere: Bool) {
    if !isOpen {
      if !navigation.source.isPlace { navigation.goHome() }
      origin = navigation.source.base
      isOpen = true
      navigation.prepareSearch(everywhere: everywhere)
      didOpen()
    }
    searchesEverywhere = everywhere
    if !everywhere {
      editedGallery = nil
      dropSample()
    }
    showResults()
  }

  package func editQuery(of id: GalleryID) {
    guard let query = galleries[id]?.query else { return }
    close()
    navigation.open(id)
    open(everywhere: true)
    editedGallery = id
    setText(query)
  }

  /// Searches for the pictures of a gallery and of those below it.
  package func showAll(inside id: GalleryID) {
    open(everywhere: true)
    setText(QueryToken(.in, galleries.tree.path(of: id)).text + " ")
  }

  package func setText(_ new: String) {
    guard isOpen, new != text else { return }
    text = new
    showResults()
  }

  /// Ranks what is shown by a colour, in place of any other.
  package func find(color: UInt32) {
    if !isOpen { open(everywhere: true) }
    setText(Facet.colour.applying(QueryToken(.colour, color.hexCode).text, to: text) + " ")
  }

  /// Searches everywhere for the like of the picture that `load` gives. A later wish cancels it.
  func find(like load: @escaping @MainActor () async -> Analysis.Sample?) {
    open(everywhere: true)
    editedGallery = nil
    sampling?.cancel()
    sampling = Task {
      let loaded = await load()
      guard !Task.isCancelled else { return }
      sampling = nil
      sample = loaded ?? sample
      showResults()
    }
  }

  /// Leaves the rest of the query.
  package func removeSample() {
    dropSample()
    showResults()
  }

  package func close() {
    guard isOpen else { return }
    willClose()
    text = ""
    removeSample()
    reset()
  }

  /// Saves what is shown as a smart gallery, and opens it. `didCreate` gets a new one, to be named.
  package func save(didCreate: @escaping @MainActor (GalleryID) -> Void = { _ in }) {
    guard canSave else { return }
    if let id = editedGallery {
      return commands.editor.perform(.setQuery(id, text)) { [self] in if $0 != nil { close() } }
    }
    let query = (searchesEverywhere ? [] : termsOfOrigin) + [text.trimmed]
    commands.create(named: text.trimmed.shortened(to: 60), query: query.joined(separator: " ")) {
      [self] id in
      guard let id else { return }
      navigation.open(id)
      didCreate(id)
    }
  }

  /// The terms that find what the filter lies over.
  private var termsOfOrigin: [String] {
    if let id = origin.gallery {
      let children = galleries.containers.filter { $0.parent == id }.map(\.id)
      return ([id] + children).map {
        QueryToken(.in, galleries.tree.path(of: $0), isNegated: $0 != id).text
      }
    }
    if origin == .recent { return ["added:\(Readable.day(daysAgo: Int(Scope.recentDays))).."] }
    if let tag = origin.tag { return [QueryToken(.tag, tag).text] }
    let saved = origin.smartGallery.flatMap { galleries[$0]?.query }
    return saved.map { [QueryToken.rewriting($0) { $0 }] } ?? []
  }

  private func showResults() {
    if let id = origin.anyGallery, galleries[id] == nil { origin = .gallery(navigation.home) }
    let query = text.trimmed
    if let sample { return navigation.refine(to: .like(sample.example, query)) }
    guard !query.isEmpty else { return navigation.refine(to: origin) }
    navigation.refine(to: searchesEverywhere ? .search(query) : .filtered(origin, query))
  }

  private func dropSample() {
    sampling.take()?.cancel()
    sample = nil
  }

  private func reset() {
    if isOpen { willClose() }
    isOpen = false
    text = ""
    editedGallery = nil
    dropSample()
  }
}
