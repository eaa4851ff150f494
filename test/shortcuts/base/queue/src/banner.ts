const lines = ['queue', 'runs jobs with retries'];
for (const line of lines) console.log(line);
export {};
