/* Counts the spikes of integrate-and-fire neurons that have a refractory period. */
//! global 20011
//! tolerance 1e-4
//! in float 20011 random 10 40
//! in float 400 random -5 5
//! out int 20011
//! out float 20011
//! value int 400
//! value float 0.03125
#define REST -65.0f
#define THRESHOLD -50.0f
#define RESET -70.0f
#define REFRACTORY_STEPS 5
kernel void run(global const float *currents, constant float *stimulus, global int *spike_counts,
                global float *potentials, int steps, float leak) {
    int neuron = get_global_id(0), spikes = 0, waiting = 0;
    float potential = REST;
    for (int t = 0; t < steps; t++) {
        if (waiting > 0) {
            waiting--;
            continue;
        }
        potential += leak * (REST - potential + currents[neuron] + stimulus[t]);
        if (potential >= THRESHOLD) {
            potential = RESET;
            waiting = REFRACTORY_STEPS;
            spikes++;
        }
    }
    spike_counts[neuron] = spikes;
    potentials[neuron] = potential;
}
