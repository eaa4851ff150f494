import { Queue } from './queue';
import { parseSettings } from './settings';

const queue = new Queue(parseSettings('{}'));
queue.register('ping', async () => console.log('pong'));
queue.add('ping', {});
void queue.drain();
