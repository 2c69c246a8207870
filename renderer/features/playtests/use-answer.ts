import { useEffect, useState } from 'react';
import type { Requests } from '../../../core/viewer-protocol';
import { request } from '../../kit/hub/connection';
import { complain } from '../../kit/ui/toasts';

/** The hub's answer to a request, which is made again when its fields change. Until that is answered, it is the one before. */
export function useAnswer<Type extends keyof Requests>(
  type: Type,
  fields: Requests[Type][0],
): Requests[Type][1] | undefined {
  const [answer, setAnswer] = useState<Requests[Type][1]>();
  const asked = JSON.stringify(fields);
  useEffect(() => {
    let isWanted = true;
    request(type, JSON.parse(asked)).then(
      (result) => isWanted && setAnswer(result),
      (error) => isWanted && complain(error),
    );
    return () => {
      isWanted = false;
    };
  }, [type, asked]);
  return answer;
}
