import { Rejection } from '../../core/errors.js';
import type { Model, ModelReply, ModelRequest } from '../../core/model.js';
import { noUsage } from '../../core/model.js';
import type { Endpoint, Options } from '../../core/options.js';
import { describeScreen } from './describer.js';
import { EndpointModel } from './endpoint-model.js';
import { placesIn } from './points.js';

/** The configured endpoints as one `Model`: a planner, with an optional describer before it and grounder after. */
export function assembleModel(endpoint: Endpoint, options: Pick<Options, 'grounder' | 'describer'>): Model {
  const planner = new EndpointModel(endpoint);
  const grounder = options.grounder && new EndpointModel(options.grounder);
  const describer =
    typeof options.describer === 'object' ? new EndpointModel(options.describer) : options.describer;

  async function decide(request: ModelRequest): Promise<ModelReply> {
    const usage = noUsage();
    try {
      const find =
        grounder &&
        (async (target: string) => (await import('./grounder.js')).ground(grounder, request, target, usage));
      if (find && request.task === 'locate')
        return { action: 'click', ...(await find(request.instruction)), usage };
      const description =
        describer && !request.review ? await describeScreen(describer, request, usage) : undefined;
      const decisions = await planner.ask(request, usage, { description, inWords: find !== undefined });
      const [decision = {}] = decisions;
      for (const place of find && decisions.length === 1 ? placesIn(decision) : []) {
        const [first, second] = [place.target, place.target2].map((target) =>
          typeof target === 'string' ? target.trim() : '',
        );
        if (first) Object.assign(place, await find?.(first));
        const end = second ? await find?.(second) : undefined;
        if (end) Object.assign(place, { x2: end.x, y2: end.y });
      }
      return Object.assign(decisions.length === 1 ? decision : decisions, { usage }) as ModelReply;
    } catch (error) {
      // An unusable reply was paid for too.
      throw error instanceof Rejection ? Object.assign(error, { usage }) : error;
    }
  }
  return {
    name: endpoint.name,
    decide,
    pictureOnly: planner.connection.protocol !== 'tools' || !!grounder || !!describer,
  };
}
