import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  /** The path of the screen above this one. */
  up?: string;
  tools?: ComponentChildren;
  /** A table fills the screen, and does not scroll as a whole. */
  layout?: "table" | "page";
  children: ComponentChildren;
}

let isFirstScreen = true;

export function Page({ title, up, tools, layout = "page", children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = title === "Setaside" ? title : `${title} · Setaside`;
  }, [title]);
  // A screen reader hears that the screen has changed.
  useEffect(() => {
    if (!isFirstScreen) heading.current?.focus();
    isFirstScreen = false;
  }, []);
  return (
    <>
      <header class="bar">
        {up && (
          <a class="icon-button" href={`#/${up}`} aria-label="Back">
            <Icon name="back" />
          </a>
        )}
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {tools}
      </header>
      <main class={layout} tabIndex={layout === "page" ? 0 : undefined}>
        {children}
      </main>
    </>
  );
}

export function Refusal({ why }: { why: string | null | undefined }) {
  return why ? (
    <p class="refusal" role="alert">
      {why}
    </p>
  ) : null;
}
