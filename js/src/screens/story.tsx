// The story of a review: why the game ended as it did, and a few moments to see and to try again.

import type { StoryView } from "../protocol";
import { Button } from "./controls";
import { useScreen } from "./screen";
import "./story.css";

export function Story({ story }: { story: StoryView }) {
  return (
    <div class="iso-story">
      <strong>{story.summary}</strong>
      {story.moments.length > 1 && (
        <div class="iso-buttons">
          {story.moments.map(({ number }, index) => (
            <Button
              look="small"
              does={{ type: "moment", number: index }}
              pressed={index === story.current}
            >
              Move {number}
            </Button>
          ))}
        </div>
      )}
      {story.moments.length > 0 && <Moment story={story} index={story.current ?? 0} />}
      {story.aside && <span class="iso-faint">{story.aside}</span>}
    </div>
  );
}

function Moment({ story, index }: { story: StoryView; index: number }) {
  const { retry, ruling, moments } = story;
  const moment = moments[index];
  const { link, board } = useScreen();
  const onTheBoard = (type: "demonstrate" | "try_again") => () => {
    link.send({ type, number: index });
    board.el.scrollIntoView({ block: "nearest" }); // On a phone it may have been scrolled away.
  };
  const opening = moments.length > 1 ? "" : `Move ${moment?.number}: `;
  return (
    <>
      <div class="iso-moment" data-retry={retry} aria-live="polite">
        {retry ? ruling : opening + moment?.text}
      </div>
      <div class="iso-buttons">
        <Button look="primary" does={onTheBoard("demonstrate")}>
          Show me
        </Button>
        {moment?.canRetry && <Button does={onTheBoard("try_again")}>Try again</Button>}
      </div>
    </>
  );
}
