import Localization
import Testing

@testable import Importing

struct LoginTests {
  @Test(arguments: [
    ("https://ann:p@ss@h.test/a@2x.png", "https://h.test/a@2x.png"),
    ("HTTP://token@h.test", "http://h.test/"),
    ("https://ann:p@h.test/a%2fb%7E?s=%3d", "https://h.test/a%2fb%7E?s=%3d"),
    ("sftp://ann:secret@h.test/a", "sftp://ann@h.test/a"),
    ("http://ann:pa#s/s?@h.test/a.png", "…@h.test/a.png"),
    ("smb://ann:pa/ss@h.test/a", "…@h.test/a"),
    ("ann:secret@h.test/a", "…@h.test/a"),
  ])
  func theLoginIsTakenOutOfAURL(url: String, expected: String) {
    #expect(url.withoutLogin == expected)
    #expect(expected.withoutLogin == expected)
  }

  @Test(arguments: [
    "sftp://ann@h.test:22/a", "file:///p/a@2x.png", "http://h.test:80/a@2x.png",
    "http://[::1]/a@2x.png", "https://h.test/@ann?x=a:b@c",
    "https://h.test/a.png?from=https://blog.example&by=ann@mail.example",
  ])
  func aURLWithoutAPasswordIsUnchanged(url: String) {
    #expect(url.withoutLogin == url)
  }

  @Test(arguments: [
    "https://ann:secret@h.test", "sftp://ann:secret@h.test", "smb://ann:secret/x@h.test/a.png",
    "https://h.test/?imgurl=https%3A%2F%2Fann%3Asecret%40i.test%2Fa",
    "https://h.test/?any=https%3A%2F%2Fann%3Asecret%40i.test%2Fa.png",
    "https://h.test/?imgurl=https://i.test/a&purl=https://ann:secret@i.test/",
  ])
  func noPasswordIsSavedOrShown(url: String) throws {
    let plan = try #require(SourceReference(url)).plan
    let failure = ImportFailure(label: plan.label, error: ImportError.noSource)
    for text in try [plan.saved, plan.label, plan.title, failure.name, explain(failure)] {
      #expect(!text.contains("secret"))
    }
  }

  @Test func aCaptionIsNeverScrubbed() {
    let plan = ImportPlan(candidates: [], caption: "See https://blog.example, says ann:x@h.test")
    #expect(plan.withoutLogins == plan)
  }

  @Test func aPlanSavedByTheFirstReleaseIsRead() throws {
    let saved = """
      {"allowsDuplicate":true,"caption":"c","fileName":"f","source":"s","page":"p","site":"o",
       "path":"/t","candidates":[{"file":{"_0":"a"}},{"download":{"_0":"b"}},{"guess":{"_0":"c"}},
       {"likely":{"_0":"d"}},{"spooled":{"_0":"e"}}]}
      """
    var plan = ImportPlan(
      candidates: [.file("a"), .download("b"), .guess("c"), .likely("d"), .spooled("e")],
      caption: "c", fileName: "f", source: "s", page: "p", site: "o")
    plan.path = "/t"
    plan.allowsDuplicate = true
    #expect(try ImportPlan(saved: saved) == plan)
  }
}
