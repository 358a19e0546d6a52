/// The live galleries, as they are nested.
package struct GalleryTree: Sendable {
  /// Every gallery, each followed by those inside it: the sidebar's order.
  package private(set) var ordered: [Gallery] = []

  private var indices: [GalleryID: Int] = [:]
  /// For each gallery of `ordered`, the number of its ancestors.
  private var depths: [Int] = []

  /// `galleries` may be in any order.
  package init(_ galleries: [Gallery] = []) {
    let lastFirst = galleries.sorted { $0.position > $1.position }
    let children = Dictionary(grouping: lastFirst, by: \.parent)
    var waiting = children[nil, default: []].map { (gallery: $0, depth: 0) }
    while let (gallery, depth) = waiting.popLast() {
      indices[gallery.id] = ordered.count
      ordered.append(gallery)
      depths.append(depth)
      waiting += children[gallery.id, default: []].map { ($0, depth + 1) }
    }
  }

  package subscript(id: GalleryID) -> Gallery? { indices[id].map { ordered[$0] } }

  package func depth(of id: GalleryID) -> Int { indices[id].map { depths[$0] } ?? 0 }

  package func hasChildren(_ id: GalleryID) -> Bool {
    indices[id].flatMap { ordered.dropFirst($0 + 1).first }?.parent == id
  }

  /// A gallery, followed by all those below it.
  package func subtree(of id: GalleryID) -> ArraySlice<Gallery> {
    guard let start = indices[id] else { return [] }
    let end = depths[(start + 1)...].firstIndex { $0 <= depths[start] } ?? ordered.count
    return ordered[start..<end]
  }

  /// The parent first.
  package func ancestors(of id: GalleryID) -> [Gallery] {
    guard let gallery = self[id] else { return [] }
    return Array(sequence(first: gallery) { $0.parent.flatMap { self[$0] } }.dropFirst())
  }

  /// Whether `id` is `ancestor` itself, or lies below it.
  package func isWithin(_ id: GalleryID, _ ancestor: GalleryID) -> Bool {
    id == ancestor || ancestors(of: id).contains { $0.id == ancestor }
  }

  /// Where a gallery stands now.
  package func place(of id: GalleryID) -> GalleryPlace {
    let parent = self[id]?.parent
    let next = ordered.dropFirst(subtree(of: id).endIndex).first
    return GalleryPlace(in: parent, before: next?.parent == parent ? next?.id : nil)
  }

  /// The names from the top level down, as `Comic/Characters`.
  package func path(of id: GalleryID) -> String {
    let names = ancestors(of: id).reversed().map(\.name) + [self[id]?.name ?? ""]
    return names.joined(separator: "/")
  }

  /// The galleries that a person may mean: the top-level one of that name, or else those with that
  /// path, or else those of that name. `normalized` is applied to both sides.
  package func matches(of name: String, normalized: (String) -> String = { $0 }) -> [Gallery] {
    let wanted = normalized(name)
    let named = ordered.filter { normalized($0.name) == wanted }
    let topLevel = named.filter { $0.parent == nil }
    guard topLevel.isEmpty, name.contains("/") else { return topLevel.isEmpty ? named : topLevel }
    let withPath = ordered.filter { $0.parent != nil && normalized(path(of: $0.id)) == wanted }
    return withPath.isEmpty ? named : withPath
  }
}
