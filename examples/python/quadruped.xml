<mujoco model="quadruped">
  <compiler angle="radian"/>
  <asset>
    <!-- Flat, with samples 1 cm apart and room for footprints 20 cm deep. -->
    <hfield name="sand" nrow="161" ncol="401" size="2 0.8 0.2 0.2"/>
  </asset>
  <default>
    <default class="leg">
      <joint axis="0 1 0" range="-0.8 2" damping="2" armature="0.01" frictionloss="0.2"/>
      <geom type="capsule" contype="0" conaffinity="0" rgba="0.25 0.25 0.28 1"/>
      <default class="knee"><joint range="-2.6 -0.5"/></default>
      <default class="thigh"><geom size="0.02" fromto="0 0 0 0 0 -0.2" mass="0.5"/></default>
      <default class="shin"><geom size="0.01" fromto="0 0 0 0 0 -0.2" mass="0.1"/></default>
      <default class="foot"><geom type="sphere" size="0.05" pos="0 0 -0.2" mass="0.05" contype="1"/></default>
    </default>
    <position kp="100" forcerange="-30 30"/>
  </default>
  <worldbody>
    <light directional="true" dir="0.3 1 -0.5"/>
    <geom name="ground" type="hfield" hfield="sand" pos="1.4 0 0" rgba="0.8 0.68 0.48 1"/>
    <body name="trunk" pos="0 0 0.45">
      <freejoint/>
      <camera name="behind" mode="track" pos="-1.7 -1.3 0.9" xyaxes="0.78 -0.62 0 0.36 0.45 0.82"/>
      <geom type="box" size="0.28 0.13 0.04" mass="6" rgba="0.85 0.65 0.1 1"/>
      <body pos="0.25 0.16 0" childclass="leg">
        <joint name="front_left_hip"/>
        <geom class="thigh"/>
        <body pos="0 0 -0.2">
          <joint name="front_left_knee" class="knee"/>
          <geom class="shin"/>
          <geom name="front_left" class="foot"/>
        </body>
      </body>
      <body pos="0.25 -0.16 0" childclass="leg">
        <joint name="front_right_hip"/>
        <geom class="thigh"/>
        <body pos="0 0 -0.2">
          <joint name="front_right_knee" class="knee"/>
          <geom class="shin"/>
          <geom name="front_right" class="foot"/>
        </body>
      </body>
      <body pos="-0.25 0.16 0" childclass="leg">
        <joint name="rear_left_hip"/>
        <geom class="thigh"/>
        <body pos="0 0 -0.2">
          <joint name="rear_left_knee" class="knee"/>
          <geom class="shin"/>
          <geom name="rear_left" class="foot"/>
        </body>
      </body>
      <body pos="-0.25 -0.16 0" childclass="leg">
        <joint name="rear_right_hip"/>
        <geom class="thigh"/>
        <body pos="0 0 -0.2">
          <joint name="rear_right_knee" class="knee"/>
          <geom class="shin"/>
          <geom name="rear_right" class="foot"/>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <position joint="front_left_hip"/>
    <position joint="front_left_knee"/>
    <position joint="front_right_hip"/>
    <position joint="front_right_knee"/>
    <position joint="rear_left_hip"/>
    <position joint="rear_left_knee"/>
    <position joint="rear_right_hip"/>
    <position joint="rear_right_knee"/>
  </actuator>
  <keyframe>
    <key name="standing" qpos="0 0 0.356 1 0 0 0 0.7 -1.4 0.7 -1.4 0.7 -1.4 0.7 -1.4"
         ctrl="0.7 -1.4 0.7 -1.4 0.7 -1.4 0.7 -1.4"/>
  </keyframe>
</mujoco>
