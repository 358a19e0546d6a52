/// How the last window was left. What is nil has its default.
package struct WindowState: Codable, Equatable, Sendable {
  package var width: Int?
  package var height: Int?
  package var isMaximized: Bool?
  package var showsSidebar: Bool?
  package var gallery: Int64?
  package var scrollOffset: Double?

  package init() {}
}
