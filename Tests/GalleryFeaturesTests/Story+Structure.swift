import DragDrop
import GalleryModel
import Testing

@testable import GalleryFeatures

/// The sidebar's rows and the grid's headings, by their names.
extension Story {
  var sidebar: CollectionView { window.galleryList.collection }

  /// The sidebar's galleries, each after one dash for each of its ancestors.
  func rows() async throws -> String {
    try await flush()
    return sidebar.slots.slots.compactMap { window.galleryList.gallery(in: $0.id) }.map {
      String(repeating: "-", count: library.galleries.tree.depth(of: $0.id)) + $0.name
    }.joined(separator: ",")
  }

  func row(_ title: String) throws -> SlotID {
    try #require(sidebar.slots.slots.map(\.id).first { window.galleryList[$0]?.title == title })
  }

  /// `share` is how far down the row the point lies.
  func point(inRow title: String, share: Double = 0.5) throws -> Point {
    let frame = try #require(sidebar.frameInView(of: row(title)))
    return Point(x: frame.center.x, y: frame.y + share * frame.height)
  }

  func liftRow(_ title: String) throws -> DropSession {
    try lift(from: sidebar, at: point(inRow: title))
  }

  func hover(_ drop: DropSession, overRow title: String) throws {
    library.router.update(drop, over: sidebar.dropInteraction, at: try point(inRow: title))
  }

  func release(_ drop: DropSession, onRow title: String, share: Double = 0.5) throws {
    release(drop, at: try point(inRow: title, share: share), on: sidebar.dropInteraction)
  }

  func section(_ name: String) throws -> Section {
    try #require(contents.sections.first { $0.name == name })
  }

  func frame(ofHeading name: String) throws -> Rect {
    try #require(grid.frameInView(of: section(name).id.slot))
  }

  func liftHeading(_ name: String) throws -> DropSession {
    try lift(from: grid, at: Point(x: 80, y: frame(ofHeading: name).y + 18))
  }

  /// The titles on screen, with each heading in brackets.
  func outline() async throws -> String {
    try await flush()
    return await drawnCells().map { window.cells.state(of: $0) }.map {
      $0.heading == nil ? $0.name : "[\($0.name)]"
    }.joined()
  }

  private func lift(from collection: CollectionView, at point: Point) throws -> DropSession {
    let drag = try #require(library.router.prepareDrag(from: collection.dragInteraction, at: point))
    library.router.begin(drag)
    return try #require(drag.dropSession)
  }
}
