/// Something that the user is told in passing. Its texts are plain, never markup.
package struct Notice {
  package struct Action {
    package let label: String
    package let run: @MainActor () -> Void
  }

  package let text: String
  /// One line for each thing that went wrong. A notice that has any is not replaced by the next.
  package var problems: [String] = []
  package var action: Action?

  package init(_ text: String, problems: [String] = [], action: Action? = nil) {
    self.text = text
    self.problems = problems
    self.action = action
  }

  /// "`what`: the cause".
  package init(_ what: String, because error: any Error) {
    self.init("\(what): \(error)", problems: ["\(what): \(error)"])
  }
}
