declare namespace App {
  /** What a navigation can tell the page that it leads to. */
  interface PageState {
    projectTab?: string;
  }
}
