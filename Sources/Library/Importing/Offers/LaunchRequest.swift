/// What a launch of the window asks for. A second launch sends it to the instance that is already running.
package struct LaunchRequest: Codable, Sendable {
  package var gallery: String?
  package var plans: [ImportPlan] = []
  /// A search to begin.
  package var query: String?
  /// The ID of a picture to select in its gallery.
  package var picture: Int64?

  package init() {}
}
