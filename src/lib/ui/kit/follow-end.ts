const NEAR_END = 24;

/** An attachment that keeps a log scrolled to its end as it grows, unless the user has scrolled up. */
export function followEnd(log: HTMLElement): () => void {
  let following = true;
  let lastTop = 0;
  log.onscroll = () => {
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
    if (atEnd || log.scrollTop < lastTop) following = atEnd;
    lastTop = log.scrollTop;
  };
  const observer = new ResizeObserver(() => following && log.scrollTo({ top: log.scrollHeight }));
  for (const element of [log, ...log.children]) observer.observe(element);
  return () => observer.disconnect();
}
