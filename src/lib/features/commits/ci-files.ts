/** The files from which a host, or a service that watches it, learns what to run after a push. */
const CI_FILES = [
  /^\.(github|gitea|forgejo)\/(workflows|actions)\//i,
  /(^|\/)action\.ya?ml$/i,
  /^\.(circleci|buildkite|woodpecker|semaphore|teamcity|tekton|azure-pipelines|builds|ci)\//i,
  /^\.gitlab\/ci\/|(^|[/.])gitlab-ci\.ya?ml$/i,
  /^\.?(travis|drone|woodpecker|cirrus|appveyor|build|readthedocs)\.(ya?ml|star|jsonnet)$/i,
  /(^|\/)(azure-pipelines|bitbucket-pipelines|cloudbuild|buildspec|codemagic|bitrise)[^/]*\.ya?ml$/i,
  /(^|\/)Jenkinsfile[^/]*$/i,
];

export function isCiFile(path: string): boolean {
  return CI_FILES.some((pattern) => pattern.test(path));
}
